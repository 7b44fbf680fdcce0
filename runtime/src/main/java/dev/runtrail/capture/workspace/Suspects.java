package dev.runtrail.capture.workspace;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Paths that may have changed, each once, in the order in which they were last heard of. */
final class Suspects {
  /** Why a path is suspected, weakest first. */
  enum Hint {
    SCANNED,
    NOTICED,
    WRITTEN
  }

  record Suspect(String path, Hint hint, long sinceNanos) {}

  private static final int SUSPECT_BYTES = 200;

  private final Map<String, Suspect> byPath = new LinkedHashMap<>();

  void add(String path, Hint hint) {
    Suspect earlier = byPath.remove(path);
    Hint strongest = earlier != null && earlier.hint.compareTo(hint) > 0 ? earlier.hint : hint;
    byPath.put(path, new Suspect(path, strongest, System.nanoTime()));
  }

  /** Takes the first, if it was last heard of by then. */
  @Nullable Suspect poll(long latestNanos) {
    if (byPath.isEmpty()) {
      return null;
    }
    Suspect first = byPath.values().iterator().next();
    return first.sinceNanos - latestNanos > 0 ? null : byPath.remove(first.path);
  }

  long bytes() {
    return (long) byPath.size() * SUSPECT_BYTES;
  }
}
