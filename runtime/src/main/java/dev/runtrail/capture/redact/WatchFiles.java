package dev.runtrail.capture.redact;

import dev.runtrail.capture.carry.SecretValues;
import dev.runtrail.log.Marker;
import java.util.regex.Pattern;

/** Learns the secrets of a watched file. */
final class WatchFiles {
  /** No byte, so it tells which values held a marker, whose colons would pass for separators. */
  private static final String HOLE = "\u0100";

  private static final Pattern URL = Pattern.compile("[a-z][a-z0-9+.:-]++//");
  private static final int LONGEST_BINARY = 64 << 10;

  private WatchFiles() {}

  /** Whether replacing the known secrets now leaves none in it. */
  static boolean learn(String bytes, Secrets secrets) {
    String text = SecretValues.textOf(bytes);
    if (SecretValues.isBinary(text)) {
      if (bytes.length() <= LONGEST_BINARY) {
        secrets.learn(bytes);
      } else {
        secrets.forget();
      }
      return false;
    }
    long forgotten = secrets.forgotten();
    SecretValues.withNames(Marker.ANY.matcher(text).replaceAll(HOLE))
        .forEach(
            (setting, nameLength) -> {
              String value = setting.substring(nameLength);
              if (setting.contains(HOLE) || (nameLength > 0 && isPlace(value))) {
                return;
              }
              secrets.learnAfter(
                  Secrets.isDistinctive(value) ? "" : setting.substring(0, nameLength), value);
            });
    return secrets.forgotten() == forgotten;
  }

  /** A URL or a path, which says where a secret is. Base64 may start with a slash too. */
  static boolean isPlace(String value) {
    boolean isPath = value.startsWith("/") || value.startsWith("~/") || value.startsWith("./");
    boolean isKey =
        value.chars().allMatch(c -> Bytes.isBase64(c) || c == '=')
            && SecretValues.looksRandom(value);
    return URL.matcher(value).lookingAt() || (isPath && !isKey);
  }
}
