package dev.runtrail.capture.workspace;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The paths that the host is changing right now, whose records are still to come. */
final class BusyPaths {
  private final Map<String, Integer> operations = new ConcurrentHashMap<>();

  void begin(String path) {
    operations.merge(path, 1, Integer::sum);
  }

  void end(String path) {
    operations.computeIfPresent(path, (unused, count) -> count == 1 ? null : count - 1);
  }

  /** Also true under a folder that is being moved. */
  boolean covers(String path) {
    for (int end = path.length();
        end > 0 && !operations.isEmpty();
        end = path.lastIndexOf('/', end - 1)) {
      if (operations.containsKey(path.substring(0, end))) {
        return true;
      }
    }
    return false;
  }
}
