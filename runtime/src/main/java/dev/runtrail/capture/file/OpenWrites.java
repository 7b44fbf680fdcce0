package dev.runtrail.capture.file;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Files that are open for writing, each finished when its descriptor closes or the run ends. */
public final class OpenWrites {
  private record Write(Place place, Runnable finish) {}

  private final Snapshots snapshots;
  private final Descriptors descriptors;
  private final Mappings mappings;

  /** By number: holding a stream's {@code FileDescriptor} would keep the GC from closing it. */
  private final Map<Integer, Write> open = new ConcurrentHashMap<>();

  private static final ThreadLocal<List<Runnable>> REDIRECTS = new ThreadLocal<>();

  public OpenWrites(Snapshots snapshots, Descriptors descriptors, Mappings mappings) {
    this.snapshots = snapshots;
    this.descriptors = descriptors;
    this.mappings = mappings;
  }

  /** To be called just before the descriptor closes. */
  public void closing(int descriptor) {
    descriptors.hostClosing(descriptor);
    Write write = open.get(descriptor);
    if (write != null) {
      try {
        write.finish().run();
      } finally {
        open.remove(descriptor);
      }
    }
  }

  public void mapped(int descriptor, Object mapping) {
    Write write = open.get(descriptor);
    if (write != null) {
      mappings.add(mapping, descriptor, write.place());
    }
  }

  /**
   * Until {@link #endRedirects}, what this thread opens is for a child to write. The list gets what
   * finishes each such write.
   */
  public List<Runnable> beginRedirects() {
    List<Runnable> finishers = new ArrayList<>();
    REDIRECTS.set(finishers);
    return finishers;
  }

  public void endRedirects() {
    REDIRECTS.remove();
  }

  void opened(int descriptor, Pending write, @Nullable Pending delete) {
    Place place = write.place();
    List<Runnable> childsWrites = REDIRECTS.get();
    snapshots.hold(write.change().before());
    Runnable finish;
    if (childsWrites == null) {
      finish = () -> finish(write, delete, () -> snapshots.ofClosing(place, descriptor));
      open.put(descriptor, new Write(place, finish));
    } else {
      finish = () -> finish(write, delete, () -> stillThere(snapshots.at(place, true)));
      childsWrites.add(finish);
    }
    write.operation().atExit(finish);
  }

  private void finish(Pending write, @Nullable Pending delete, Supplier<Snapshot> content) {
    Snapshot[] after = {Snapshot.LOST};
    write
        .operation()
        .finish(
            seq -> {
              snapshots.drop(write.change().before());
              after[0] = content.get();
              mappings.recorded(after[0]);
              return write.change().written(seq, after[0]);
            });
    if (delete != null) {
      delete.operation().finish(seq -> new Change(write.place(), after[0]).deleted(seq, null));
    }
  }

  private static Snapshot stillThere(Snapshot snapshot) {
    return snapshot.fileKey() == null ? Snapshot.LOST : snapshot;
  }
}
