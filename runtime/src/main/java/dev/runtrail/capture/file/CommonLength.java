package dev.runtrail.capture.file;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The length of the longest common subsequence of two lists of small numbers. A diff's search takes
 * the square of the differences, in single comparisons. This fills in the table 64 cells at a time,
 * by Allison and Dix's method, and only in a band along the diagonal, which widens as needed.
 */
final class CommonLength {
  private static final long STEPS = 32_000_000;
  private static final int STEPS_PER_ITEM = 100;

  private final int[] rows;
  private final int[] columns;

  /** For each number, where it stands among the 64 columns at hand. */
  private final long[] places;

  private final byte[] carries;

  private CommonLength(int[] rows, int[] columns, int distinct) {
    this.rows = rows;
    this.columns = columns;
    this.places = new long[distinct];
    this.carries = new byte[rows.length];
  }

  /** Each number is below {@code distinct}. Null if the lists differ too much. */
  static @Nullable Integer of(int[] a, int[] b, int distinct) {
    CommonLength table = new CommonLength(a, b, distinct);
    long stepsLeft = STEPS + (long) STEPS_PER_ITEM * (a.length + b.length);
    for (int slack = Long.SIZE; ; ) {
      long band = Math.min(a.length, 2L * slack + Math.abs(a.length - b.length) + Long.SIZE);
      stepsLeft -= band * b.length / Long.SIZE;
      if (stepsLeft < 0) {
        return null;
      }
      int length = table.within(slack);
      // No longer subsequence can stray further than this one skips.
      int skipped = Math.min(a.length, b.length) - length;
      if (skipped <= slack) {
        return length;
      }
      slack = Math.min(skipped, 4 * slack);
    }
  }

  private int within(int slack) {
    int above = slack + Math.max(0, columns.length - rows.length);
    int below = slack + Math.max(0, rows.length - columns.length);
    int length = 0;
    Arrays.fill(carries, (byte) 0);
    for (int first = 0; first < columns.length; first += Long.SIZE) {
      int end = Math.min(columns.length, first + Long.SIZE);
      for (int i = first; i < end; i++) {
        places[columns[i]] |= 1L << (i - first);
      }
      length += gain(Math.max(0, first - above), Math.min(rows.length, end + below));
      for (int i = first; i < end; i++) {
        places[columns[i]] = 0;
      }
    }
    return length;
  }

  /** A bit is cleared for each column that adds one to the length. */
  private int gain(int fromRow, int toRow) {
    long level = -1;
    for (int row = fromRow; row < toRow; row++) {
      long matched = level & places[rows[row]];
      long sum = level + matched + carries[row];
      carries[row] = (byte) ((matched | (level & ~sum)) >>> (Long.SIZE - 1));
      level = sum | (level - matched);
    }
    return Long.bitCount(~level);
  }
}
