package dev.runtrail.log;

import java.util.Arrays;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What stands for a secret: {@code [redacted:sha256:<first 8 hex>]}. */
public final class Marker {
  public static final String START = "[redacted:sha256:";
  public static final String REGEX = "\\[redacted:sha256:[0-9a-f]{8}]";
  public static final Pattern ANY = Pattern.compile(REGEX);
  public static final int LENGTH = START.length() + 9;

  private Marker() {}

  public static String of(byte[] value) {
    return ofDigest(Sha256.newDigest().digest(value));
  }

  public static String ofDigest(byte[] digest) {
    return START + Sha256.hex(Arrays.copyOf(digest, 4)) + "]";
  }

  /** The hex digits of a marker, or null for any other text. */
  public static @Nullable String digestIn(String text) {
    return is(text) ? text.substring(START.length(), LENGTH - 1) : null;
  }

  public static boolean is(String text) {
    return ANY.matcher(text).matches();
  }
}
