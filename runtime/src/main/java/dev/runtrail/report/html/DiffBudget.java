package dev.runtrail.report.html;

import com.github.difflib.algorithm.Change;
import com.github.difflib.algorithm.myers.MyersDiffWithLinearSpace;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Bounds the work of a minimal diff, which is at least the square of the lines that differ. */
final class DiffBudget {
  private final long comparisons;
  private long spent;

  private static final class UsedUp extends RuntimeException {
    UsedUp() {
      super(null, null, false, false);
    }
  }

  DiffBudget(long comparisons) {
    this.comparisons = comparisons;
  }

  /** Null if they differ too much. */
  <T> @Nullable List<Change> changes(List<T> before, List<T> after) {
    // The search also walks diagonals that lie outside the lists, where it compares nothing.
    long gap = (long) before.size() - after.size();
    if (gap * gap / 4 > comparisons - spent) {
      return null;
    }
    spent += gap * gap / 4;
    try {
      return new MyersDiffWithLinearSpace<T>(this::same).computeDiff(before, after, null);
    } catch (UsedUp e) {
      return null;
    }
  }

  long spent() {
    return spent;
  }

  private boolean same(Object a, Object b) {
    if (++spent > comparisons) {
      throw new UsedUp();
    }
    return a.hashCode() == b.hashCode() && a.equals(b);
  }
}
