package dev.runtrail.capture;

import static java.util.Objects.requireNonNull;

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
  private final Recorder recorder;

  /** Those that were found on the way to the first record; null from then on. */
  private volatile @Nullable List<Gap> early = new ArrayList<>();

  Gaps(Recorder recorder) {
    this.recorder = recorder;
  }

  void add(GapReason reason, String detail) {
    Gap first = count(reason, detail);
    List<Gap> waiting = early;
    if (first != null && waiting != null) {
      waiting.add(first);
    } else if (first != null) {
      recorder.record(first);
    }
  }

  /** To be called once the log has its first record. */
  void release() {
    List<Gap> found = requireNonNull(early);
    early = null;
    record(found);
  }

  boolean isReleased() {
    return early == null;
  }

  void recordRepeats() {
    record(drainRepeats());
  }

  /** Counts a reason whose record was written elsewhere among the run's warnings. */
  synchronized void note(GapReason reason) {
    reasons.add(reason.text());
  }

  synchronized List<String> reasons() {
    return List.copyOf(reasons);
  }

  private void record(List<Gap> gaps) {
    for (Gap gap : gaps) {
      recorder.record(gap);
    }
  }

  /** The record to write now, or null if this one only counts as a repeat. */
  private synchronized @Nullable Gap count(GapReason reason, String detail) {
    long[] count = repeats.putIfAbsent(List.of(reason.text(), detail), new long[1]);
    if (count == null) {
      note(reason);
      return new Gap(reason.text(), detail, 1L);
    }
    count[0]++;
    return null;
  }

  private synchronized List<Gap> drainRepeats() {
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
}
