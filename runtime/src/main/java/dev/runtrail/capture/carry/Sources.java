package dev.runtrail.capture.carry;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The files in an index, and which of them to forget first: those that were read longest ago, and
 * watched or restricted ones last. The index's lock guards all but the order of reading.
 */
final class Sources {
  private final Labels labels;
  private final Map<String, Source> byPath = new HashMap<>();
  private final List<@Nullable Source> byId = new ArrayList<>();
  private final Deque<Integer> freeIds = new ArrayDeque<>();

  /** Also of files that are still on their way in. Its own lock, so that no read waits long. */
  private final Map<String, String> hashesInOrderRead =
      new LinkedHashMap<>(16, 0.75f, /* accessOrder= */ true);

  Sources(Labels labels) {
    this.labels = labels;
  }

  /** Whether this is the version that was read last. It counts as a read. */
  boolean isLatest(String path, String hash) {
    synchronized (hashesInOrderRead) {
      return hash.equals(hashesInOrderRead.get(path));
    }
  }

  void noteRead(String path, String hash) {
    synchronized (hashesInOrderRead) {
      hashesInOrderRead.put(path, hash);
    }
  }

  /** Has the file learnt again at its next read, whatever its hash. */
  void doubt(String path) {
    synchronized (hashesInOrderRead) {
      hashesInOrderRead.replace(path, "");
    }
  }

  int size() {
    return byPath.size();
  }

  boolean has(int id) {
    return byId.get(id) != null;
  }

  Source get(int id) {
    return requireNonNull(byId.get(id));
  }

  Source admit(String path, String hash) {
    synchronized (hashesInOrderRead) {
      if (!hashesInOrderRead.containsKey(path)) {
        hashesInOrderRead.put(path, hash);
      }
    }
    return byPath.computeIfAbsent(path, this::newSource);
  }

  /** A third at a time, so that the index is rebuilt seldom. */
  void forgetOldest() {
    int wanted = size() / 3 + 1;
    synchronized (hashesInOrderRead) {
      if (!forget(wanted, false)) {
        forget(wanted, true);
      }
    }
  }

  private boolean forget(int wanted, boolean precious) {
    int left = wanted;
    for (Iterator<String> oldest = hashesInOrderRead.keySet().iterator();
        left > 0 && oldest.hasNext(); ) {
      Source source = byPath.get(oldest.next());
      if (source == null) {
        oldest.remove();
      } else if ((source.isWatched || labels.isRestricted(source.path)) == precious) {
        labels.lost(source.path);
        oldest.remove();
        byPath.remove(source.path);
        byId.set(source.id, null);
        freeIds.add(source.id);
        left--;
      }
    }
    return left < wanted;
  }

  private Source newSource(String path) {
    if (freeIds.isEmpty()) {
      freeIds.add(byId.size());
      byId.add(null);
    }
    Source source = new Source(freeIds.remove(), path, labels.isRestricted(path));
    byId.set(source.id, source);
    return source;
  }
}
