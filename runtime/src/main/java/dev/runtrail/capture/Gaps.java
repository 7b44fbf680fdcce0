package dev.runtrail.capture;

import dev.runtrail.log.Gap;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Folds repeats, so that a hook that fails on every call cannot flood the log. */
final class Gaps {
  private final Map<List<String>, long[]> repeats = new LinkedHashMap<>();
  private final Set<String> reasons = new TreeSet<>();

  /** The record to write now, or null if this one only counts as a repeat. */
  synchronized @Nullable Gap add(GapReason reason, String detail) {
    long[] count = repeats.putIfAbsent(List.of(reason.text(), detail), new long[1]);
    if (count == null) {
      note(reason);
      return new Gap(reason.text(), detail, 1L);
    }
    count[0]++;
    return null;
  }

  synchronized List<Gap> drainRepeats() {
    List<Gap> gaps = new ArrayList<>();
    for (Map.Entry<List<String>, long[]> gap : repeats.entrySet()) {
      long[] count = gap.getValue();
      if (count[0] > 0) {
        gaps.add(new Gap(gap.getKey().get(0), gap.getKey().get(1), count[0]));
        count[0] = 0;
      }
    }
    return gaps;
  }

  /** Counts a reason whose record was written elsewhere among the run's warnings. */
  synchronized void note(GapReason reason) {
    reasons.add(reason.text());
  }

  synchronized List<String> reasons() {
    return List.copyOf(reasons);
  }
}
