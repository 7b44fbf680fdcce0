package dev.runtrail.replay;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.runtrail.log.Marker;
import dev.runtrail.log.Sha256;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Stored text, with blanks where values were taken out. A live program may still have those values,
 * from its environment, so what it sends is fitted to the template. This only picks an answer: the
 * verdict comes from the redacted bytes.
 */
final class Template {
  static final int NO_FIT = -1;

  private static final String OPENING = "[r";
  private static final Pattern BLANK =
      Pattern.compile(Marker.REGEX + "|" + Pattern.quote(Accidents.RANDOM));

  /** A number that is redacted gains quotes, so those around a blank count as part of it. */
  private static final Pattern QUOTE = Pattern.compile("\\\\*+\"");

  private static final int LONGEST_VALUE = 1 << 20;

  private final List<String> literals = new ArrayList<>();
  private final List<@Nullable String> digests = new ArrayList<>();

  Template(byte[] stored) {
    String text = new String(stored, ISO_8859_1);
    int from = 0;
    Matcher blank = BLANK.matcher(text);
    Matcher quote = QUOTE.matcher(text);
    // On megabytes of history, indexOf is many times quicker than find.
    for (int at = -1; (at = text.indexOf(OPENING, at + 1)) >= 0; ) {
      if (blank.region(at, text.length()).lookingAt()) {
        literals.add(withoutLastQuote(text.substring(from, at)));
        digests.add(Marker.digestIn(blank.group()));
        from = quote.region(blank.end(), text.length()).lookingAt() ? quote.end() : blank.end();
      }
    }
    literals.add(text.substring(from));
  }

  static String blanked(String text) {
    return BLANK.matcher(text).replaceAll("[redacted]");
  }

  /** No shorter text fits. */
  int shortest() {
    return literals.stream().mapToInt(String::length).sum();
  }

  boolean hasBlanks() {
    return !digests.isEmpty();
  }

  /** How many blanks the text fills with something else than was taken out, or {@link #NO_FIT}. */
  int doubts(byte[] live) {
    String text = new String(live, ISO_8859_1);
    int last = literals.size() - 1;
    int end = text.length() - literals.get(last).length();
    if (!text.startsWith(literals.get(0)) || !text.endsWith(literals.get(last))) {
      return NO_FIT;
    } else if (last == 0) {
      return end == 0 ? 0 : NO_FIT;
    }
    int doubts = 0;
    int at = literals.get(0).length();
    for (int i = 1; i <= last; i++) {
      int next = i == last ? end : text.indexOf(literals.get(i), at);
      if (next < at || next - at > LONGEST_VALUE) {
        return NO_FIT;
      }
      doubts += isValue(text.substring(at, next), digests.get(i - 1)) ? 0 : 1;
      at = next + literals.get(i).length();
    }
    return doubts;
  }

  private static String withoutLastQuote(String text) {
    int end = text.endsWith("\"") ? text.length() - 1 : text.length();
    while (end < text.length() && end > 0 && text.charAt(end - 1) == '\\') {
      end--;
    }
    return text.substring(0, end);
  }

  private static boolean isValue(String filling, @Nullable String digest) {
    if (digest == null || filling.contains(digest)) {
      return true;
    }
    byte[] unquoted = filling.replaceAll("^\\\\*+\"|\\\\*+\"$", "").getBytes(ISO_8859_1);
    return Sha256.of(unquoted).startsWith(digest);
  }
}
