package dev.runtrail.verify;

import dev.runtrail.log.Field;
import dev.runtrail.log.Fields;

/** What one line of a log, or the lines of one record, turned out to hold. */
sealed interface Line {
  /**
   * One JSON object.
   *
   * @param text its canonical form
   * @param size how many fields it has, known or not
   * @param rounded whether a number says more than its canonical spelling, and so than the hash
   */
  record Parsed(byte[] text, Fields fields, int size, String hash, boolean rounded)
      implements Line {
    Entry entry(boolean trusted) {
      return new Entry(fields, text, hash, trusted);
    }

    boolean is(String type) {
      return type.equals(fields.text(Field.TYPE));
    }
  }

  /**
   * Anything else.
   *
   * @param problem completes a sentence that starts "the line"
   */
  @SuppressWarnings("ArrayRecordComponent")
  record Malformed(String problem, byte[] text) implements Line {}
}
