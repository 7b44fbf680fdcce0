package dev.runtrail.capture.file;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The size of a minimal line diff, as {@code git diff --numstat --minimal} counts it. */
record LineCounts(long added, long removed, boolean approximate) {
  /** Null if either is binary or too large. */
  static @Nullable LineCounts between(Snapshot before, Snapshot after) {
    if (before.text() != null && after.text() != null) {
      return between(before.text(), after.text());
    }
    boolean wasEmpty = before.text() != null && before.textBytes() == 0;
    return wasEmpty && after.lines() != null ? new LineCounts(after.lines(), 0, false) : null;
  }

  static LineCounts between(byte[] before, byte[] after) {
    int start = Arrays.mismatch(before, after);
    if (start < 0) {
      return new LineCounts(0, 0, false);
    }
    while (start > 0 && before[start - 1] != '\n') {
      start--;
    }
    int tail = commonTail(before, after, start);
    int removed = Lines.count(before, start, before.length - tail);
    int added = Lines.count(after, start, after.length - tail);
    if (removed == 0 || added == 0) {
      return new LineCounts(added, removed, false);
    }
    Lines lines = new Lines(before, start, removed, after, added);
    if (lines.inBoth() == 0) {
      return new LineCounts(added, removed, false);
    }
    Integer common = lines.inBothInOrder();
    if (common != null) {
      return new LineCounts(added - common, removed - common, false);
    }
    // Order is ignored, but the files do differ.
    int kept = lines.inBoth() == added && added == removed ? added - 1 : lines.inBoth();
    return new LineCounts(added - kept, removed - kept, true);
  }

  /** The length of the whole lines with which both end, none of them before {@code start}. */
  private static int commonTail(byte[] a, byte[] b, int start) {
    int most = Math.min(a.length, b.length) - start;
    int tail = 0;
    while (tail < most && a[a.length - 1 - tail] == b[b.length - 1 - tail]) {
      tail++;
    }
    while (tail > 0 && !(startsLine(a, a.length - tail) && startsLine(b, b.length - tail))) {
      tail--;
    }
    return tail;
  }

  private static boolean startsLine(byte[] text, int index) {
    return index == 0 || text[index - 1] == '\n';
  }
}
