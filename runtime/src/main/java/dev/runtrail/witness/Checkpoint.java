package dev.runtrail.witness;

import dev.runtrail.log.LogFile;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A witness's word that at this time a run had so many records, the last with this hash. */
record Checkpoint(String runId, long records, String head, Instant time) {
  private static final String TITLE = "runtrail checkpoint v1";
  private static final Pattern TEXT =
      Pattern.compile(
          TITLE + "\n(" + LogFile.RUN_ID + ")\n([1-9]\\d{0,17})\n([0-9a-f]{64})\n(.+)\n");

  static @Nullable Checkpoint parse(String text) {
    Matcher lines = TEXT.matcher(text);
    try {
      return lines.matches()
          ? new Checkpoint(
              lines.group(1),
              Long.parseLong(lines.group(2)),
              lines.group(3),
              Instant.parse(lines.group(4)))
          : null;
    } catch (DateTimeParseException e) {
      return null;
    }
  }

  String text() {
    return String.join("\n", TITLE, runId, Long.toString(records), head, time.toString(), "");
  }
}
