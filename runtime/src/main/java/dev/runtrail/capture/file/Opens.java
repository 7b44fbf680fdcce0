package dev.runtrail.capture.file;

import dev.runtrail.capture.Recorder;
import dev.runtrail.log.FileRead;
import dev.runtrail.log.FileRef;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Records each open: a read at once, and a write as begun, for {@link OpenWrites} to finish. */
public final class Opens {
  private final Recorder recorder;
  private final FileGuard guard;
  private final Pendings pendings;
  private final Places places;
  private final Snapshots snapshots;
  private final OpenWrites writes;

  public Opens(
      Recorder recorder,
      FileGuard guard,
      Pendings pendings,
      Places places,
      Snapshots snapshots,
      OpenWrites writes) {
    this.recorder = recorder;
    this.guard = guard;
    this.pendings = pendings;
    this.places = places;
    this.snapshots = snapshots;
    this.writes = writes;
  }

  public Opening opening(Path path, Set<Access> access) throws IOException {
    return new Opening(path, access);
  }

  /** Records a read through a descriptor that was open already. */
  public void reused(Path path) throws IOException {
    Place place = places.forReading(path);
    guard.open(place, Set.of(Access.READ));
    read(place, snapshots.at(place, Detail.FINGERPRINTS));
  }

  /** Records a read that failed before it came to an open. */
  public void unreachable(Path path, Throwable failure) {
    recorder.record(places.forReading(path).error(null, FileRead.TYPE, failure));
  }

  /** Classes must go on loading when the log has failed. */
  private void read(Place place, Snapshot content) throws IOException {
    Change change = new Change(place, content);
    FileRead read = change.read();
    if (FileRef.RUNTIME.equals(place.ref().scope())) {
      recorder.record(read);
    } else {
      recorder.require(read, snapshots.payloads(read, change, Snapshot.ABSENT));
    }
  }

  /** One open, from just before its system call. */
  public final class Opening {
    private final Set<Access> access;
    private final Place place;
    private final @Nullable Pending write;
    private final @Nullable Pending delete;

    private Opening(Path path, Set<Access> access) throws IOException {
      boolean writing = access.contains(Access.WRITE);
      boolean creating = access.contains(Access.CREATE_NEW);
      boolean deleting = access.contains(Access.DELETE_ON_CLOSE);
      this.access = access;
      if (creating || deleting || (writing && access.contains(Access.NO_FOLLOW))) {
        this.place = places.forName(path);
      } else {
        this.place = writing ? places.forWriting(path) : places.forReading(path);
      }
      guard.open(place, access);
      // A policy's question can take long enough for a file to appear.
      boolean isNew = creating || (place.wasFree() && !recorder.guard().isOn());
      Snapshot before =
          (writing || deleting) && !isNew
              ? snapshots.at(place, writing ? Detail.TEXT : Detail.HASH, Keeping.BEFORE_WRITE)
              : Snapshot.ABSENT;
      this.write = writing ? pendings.write(place, before) : null;
      this.delete = deleting ? pendings.delete(place, before) : null;
    }

    /** An exception means that the open cannot be recorded, and the descriptor is closed. */
    public void opened(int descriptor) throws IOException {
      try {
        if (access.contains(Access.READ)) {
          read(
              place,
              access.contains(Access.DIRECT)
                  ? snapshots.at(place, Detail.FINGERPRINTS)
                  : snapshots.ofOpened(place, descriptor));
        }
      } catch (IOException refusal) {
        Posix.close(descriptor);
        failed(refusal);
        throw refusal;
      }
      // The JDK removes the name as it opens the file, and keeps quiet if it cannot.
      if (delete != null && Posix.status(place.real()) != null) {
        delete.failed(null);
      }
      if (write != null) {
        writes.opened(descriptor, write, delete);
      } else if (delete != null) {
        delete.deleted(null);
      }
    }

    public void failed(Throwable failure) {
      if (write == null) {
        recorder.record(place.error(null, FileRead.TYPE, failure));
      } else {
        write.failed(failure);
      }
      if (delete != null) {
        delete.failed(failure);
      }
    }
  }
}
