package dev.runtrail.capture.file;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/**
 * The lines of two texts as numbers, equal for equal lines. A line that only one text has can be in
 * no common subsequence, so the diff never sees it; that makes a rewrite cheap.
 */
final class Lines {
  private static final int ONLY_AFTER = -1;

  private final int[] before;
  private final int[] after;
  private final int[] timesAfter;

  /** Takes that many lines of each text, from the same offset. */
  Lines(byte[] beforeText, int start, int beforeLines, byte[] afterText, int afterLines) {
    Map<ByteBuffer, Integer> numbers = new HashMap<>();
    before = new int[beforeLines];
    for (int i = 0, offset = start; i < beforeLines; i++) {
      ByteBuffer line = lineAt(beforeText, offset);
      Integer known = numbers.putIfAbsent(line, numbers.size());
      before[i] = known == null ? numbers.size() - 1 : known;
      offset = line.limit();
    }
    after = new int[afterLines];
    timesAfter = new int[numbers.size()];
    for (int i = 0, offset = start; i < afterLines; i++) {
      ByteBuffer line = lineAt(afterText, offset);
      after[i] = numbers.getOrDefault(line, ONLY_AFTER);
      if (after[i] != ONLY_AFTER) {
        timesAfter[after[i]]++;
      }
      offset = line.limit();
    }
  }

  static int count(byte[] text, int from, int to) {
    int lines = to > from && text[to - 1] != '\n' ? 1 : 0;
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

  int[] sharedOfBefore() {
    return Arrays.stream(before).filter(line -> timesAfter[line] > 0).toArray();
  }

  int[] sharedOfAfter() {
    return Arrays.stream(after).filter(line -> line != ONLY_AFTER).toArray();
  }

  /** With its newline, since git counts a last line without one as another line. */
  private static ByteBuffer lineAt(byte[] text, int start) {
    int end = start;
    while (end < text.length - 1 && text[end] != '\n') {
      end++;
    }
    return ByteBuffer.wrap(text, start, end + 1 - start);
  }
}
