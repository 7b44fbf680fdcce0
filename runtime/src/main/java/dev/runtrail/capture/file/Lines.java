package dev.runtrail.capture.file;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The lines of two texts as numbers, equal for equal lines. A line that only one text has can be in
 * no common subsequence, so the diff never sees it; that makes a rewrite cheap.
 */
final class Lines {
  private final int[] before;
  private final int[] after;
  private final int[] timesAfter;

  /** Takes that many lines of each text, from the same offset. */
  Lines(byte[] beforeText, int start, int beforeLines, byte[] afterText, int afterLines) {
    LineNumbers numbers = new LineNumbers(beforeText, beforeLines);
    before = numbers.add(start, beforeLines);
    after = numbers.find(afterText, start, afterLines);
    timesAfter = new int[numbers.size()];
    for (int line : after) {
      if (line != LineNumbers.UNKNOWN) {
        timesAfter[line]++;
      }
    }
  }

  static int count(byte[] text, int from, int to) {
    return newlines(text, from, to) + (to > from && text[to - 1] != '\n' ? 1 : 0);
  }

  static int newlines(byte[] text, int from, int to) {
    int lines = 0;
    for (int i = from; i < to; i++) {
      lines += text[i] == '\n' ? 1 : 0;
    }
    return lines;
  }

  /** How many lines could be kept if their order did not matter. */
  int inBoth() {
    int[] left = timesAfter.clone();
    int kept = 0;
    for (int line : before) {
      kept += left[line]-- > 0 ? 1 : 0;
    }
    return kept;
  }

  /** Null if they differ too much. */
  @Nullable Integer inBothInOrder() {
    return CommonLength.of(shared(before), shared(after), timesAfter.length);
  }

  private int[] shared(int[] lines) {
    int[] shared = new int[lines.length];
    int count = 0;
    for (int line : lines) {
      if (line != LineNumbers.UNKNOWN && timesAfter[line] > 0) {
        shared[count++] = line;
      }
    }
    return Arrays.copyOf(shared, count);
  }
}
