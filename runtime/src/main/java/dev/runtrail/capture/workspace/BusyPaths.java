package dev.runtrail.capture.workspace;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The paths that the host is changing right now, whose records are still to come. */
final class BusyPaths {
  private record Busy(int operations, boolean overlapped) {}

  private final Map<String, Busy> operations = new ConcurrentHashMap<>();

  void begin(String path) {
    operations.merge(
        path, new Busy(1, false), (busy, unused) -> new Busy(busy.operations + 1, true));
  }

  void end(String path) {
    operations.computeIfPresent(
        path, (unused, busy) -> busy.operations == 1 ? null : new Busy(busy.operations - 1, true));
  }

  /** Whether several operations have been under way on it at once. */
  boolean overlapped(String path) {
    Busy busy = operations.get(path);
    return busy != null && busy.overlapped;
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
