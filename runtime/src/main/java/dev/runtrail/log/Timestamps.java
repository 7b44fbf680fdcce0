package dev.runtrail.log;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;

/** ISO-8601 UTC with milliseconds, without the start-up cost of {@code DateTimeFormatter}. */
public final class Timestamps {
  private static final long DAY_MILLIS = 86_400_000;
  private static final String SHAPE = "0000-00-00T00:00:00.000Z";

  private Timestamps() {}

  /** A {@code StringBuilder} here would cost the JIT compiler more than the rest of a record. */
  static String format(long epochMillis) {
    LocalDate date = LocalDate.ofEpochDay(Math.floorDiv(epochMillis, DAY_MILLIS));
    long millis = Math.floorMod(epochMillis, DAY_MILLIS);
    long day = date.getYear() * 10_000L + date.getMonthValue() * 100L + date.getDayOfMonth();
    long minute = day * 10_000 + millis / 3_600_000 * 100 + millis / 60_000 % 60;
    long digits = minute * 100_000 + millis % 60_000;
    char[] text = SHAPE.toCharArray();
    for (int i = text.length - 1; i >= 0; i--) {
      if (text[i] == '0') {
        text[i] = (char) ('0' + digits % 10);
        digits /= 10;
      }
    }
    return new String(text);
  }

  /** As {@link Instant#parse}, which gets any text that is not as {@link #format} spells it. */
  public static Instant parse(String text) {
    try {
      if (hasShape(text)) {
        return LocalDate.of(number(text, 0, 4), number(text, 5, 7), number(text, 8, 10))
            .atTime(number(text, 11, 13), number(text, 14, 16), number(text, 17, 19))
            .toInstant(ZoneOffset.UTC)
            .plusMillis(number(text, 20, 23));
      }
    } catch (DateTimeException e) {
      // A leap second and 24:00 are times too.
    }
    return Instant.parse(text);
  }

  private static boolean hasShape(String text) {
    boolean fits = text.length() == SHAPE.length();
    for (int i = 0; fits && i < SHAPE.length(); i++) {
      char c = text.charAt(i);
      fits = SHAPE.charAt(i) == (c >= '0' && c <= '9' ? '0' : c);
    }
    return fits;
  }

  private static int number(String text, int from, int to) {
    return Integer.parseInt(text, from, to, 10);
  }
}
