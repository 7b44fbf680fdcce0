package dev.runtrail.capture.file;

import dev.runtrail.capture.Recorder;
import java.io.IOException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Follows the files that are open for writing until they are closed or lose their names. */
public final class OpenWrites {
  private static final ThreadLocal<List<Integer>> REDIRECTS = new ThreadLocal<>();

  private final Recorder recorder;
  private final Pendings pendings;
  private final Places places;
  private final Snapshots snapshots;
  private final Descriptors descriptors;
  private final Mappings mappings;

  /** By number: holding a stream's {@code FileDescriptor} would keep the GC from closing it. */
  private final Map<Integer, OpenWrite> open = new ConcurrentHashMap<>();

  /** A closed {@code FileDescriptor} is -1, so children's files count down from below it. */
  private final AtomicInteger lastRedirect = new AtomicInteger(-1);

  public OpenWrites(
      Recorder recorder,
      Pendings pendings,
      Places places,
      Snapshots snapshots,
      Descriptors descriptors,
      Mappings mappings) {
    this.recorder = recorder;
    this.pendings = pendings;
    this.places = places;
    this.snapshots = snapshots;
    this.descriptors = descriptors;
    this.mappings = mappings;
  }

  /**
   * To be called just before a descriptor closes, or with a redirect's number as its child ends.
   */
  public void closing(int descriptor) {
    descriptors.hostClosing(descriptor);
    OpenWrite write = open.remove(descriptor);
    if (write != null) {
      write.close();
    }
  }

  public void mapped(int descriptor, Object mapping) {
    OpenWrite write = open.get(descriptor);
    if (write != null) {
      write.isMapped = true;
      mappings.add(mapping, descriptor, write.place());
    }
  }

  /**
   * Until {@link #endRedirects}, what this thread opens is for a child to write. The list gets a
   * number for each such file.
   */
  public List<Integer> beginRedirects() {
    List<Integer> numbers = new ArrayList<>();
    REDIRECTS.set(numbers);
    return numbers;
  }

  public void endRedirects() {
    REDIRECTS.remove();
  }

  void opened(int descriptor, Pending write, @Nullable Pending deleteOnClose) {
    List<Integer> redirects = REDIRECTS.get();
    int number = redirects == null ? descriptor : lastRedirect.decrementAndGet();
    if (redirects != null) {
      redirects.add(number);
    }
    open.put(number, follow(number, write, deleteOnClose));
  }

  void linked(Place existing, Place link) {
    for (OpenWrite write : open.values()) {
      if (write.place().real().equals(existing.real())) {
        write.otherName = link;
      }
    }
  }

  /**
   * Finishes the writes to a file that was deleted or replaced, so that their records come first.
   */
  void unnamed(Change gone) {
    for (OpenWrite write : List.copyOf(open.values())) {
      if (write.place().real().equals(gone.place().real()) && write.isTo(gone.before().fileKey())) {
        Place survivor = write.otherName;
        if (survivor != null && isAt(write, survivor)) {
          resume(write, new Change(survivor, write.leaveFor(survivor)));
        } else {
          write.leaveFor(gone.place());
          open.remove(write.descriptor, write);
        }
      }
    }
  }

  /**
   * Finishes the writes that a move takes along, records it, and begins them under the new name.
   */
  void moved(Place from, Change replaced, Runnable recordMove) {
    unnamed(replaced);
    Map<OpenWrite, Change> carried = new HashMap<>();
    for (OpenWrite write : open.values()) {
      Path old = write.place().real();
      if (old.startsWith(from.real())) {
        Place now = places.forName(replaced.place().real().resolve(from.real().relativize(old)));
        if (isAt(write, now)) {
          carried.put(write, new Change(now, write.leaveFor(now)));
        }
      }
    }
    recordMove.run();
    carried.forEach(this::resume);
  }

  private static boolean isAt(OpenWrite write, Place place) {
    BasicFileAttributes status = Posix.status(place.real());
    return status != null && write.isTo(status.fileKey());
  }

  private void resume(OpenWrite old, Change change) {
    try {
      Pending write = pendings.write(change.place(), change.before());
      OpenWrite resumed = follow(old.descriptor, write, null);
      if (!open.replace(old.descriptor, old, resumed)) {
        resumed.closedMeanwhile();
      }
    } catch (IOException e) {
      recorder.failed("following a moved file", e);
    }
  }

  private OpenWrite follow(int number, Pending write, @Nullable Pending deleteOnClose) {
    OpenWrite followed = new OpenWrite(snapshots, mappings, number, write, deleteOnClose);
    write.operation().atExit(followed::endOfRun);
    return followed;
  }
}
