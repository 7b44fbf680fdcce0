package dev.runtrail.log;

import java.time.LocalDate;

/** ISO-8601 UTC with milliseconds, without the start-up cost of {@code DateTimeFormatter}. */
final class Timestamps {
  private static final long DAY_MILLIS = 86_400_000;

  private Timestamps() {}

  static String format(long epochMillis) {
    int millis = (int) Math.floorMod(epochMillis, DAY_MILLIS);
    StringBuilder text = new StringBuilder(24);
    text.append(LocalDate.ofEpochDay(Math.floorDiv(epochMillis, DAY_MILLIS))).append('T');
    twoDigits(text, millis / 3_600_000).append(':');
    twoDigits(text, millis / 60_000 % 60).append(':');
    twoDigits(text, millis / 1000 % 60).append('.');
    return twoDigits(text, millis % 1000 / 10).append(millis % 10).append('Z').toString();
  }

  private static StringBuilder twoDigits(StringBuilder text, int value) {
    return text.append(value / 10).append(value % 10);
  }
}
