package dev.runtrail.capture.file;

import dev.runtrail.capture.Recorder;
import dev.runtrail.capture.bundle.Store;
import dev.runtrail.log.Event;
import dev.runtrail.log.Payloads;
import java.io.IOException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import org.jspecify.annotations.Nullable;

/** Hashes files without the host noticing. Only regular files are ever opened or read. */
public final class Snapshots {
  private static final long LARGEST_HASHED = 64 << 20;

  /** An empty file needs none. */
  private static final int NO_DESCRIPTOR = -1;

  final Recognition recognition;

  private final Recorder recorder;
  private final Descriptors descriptors;
  private final Examiner examiner;

  /** Null unless the run is a replay bundle. */
  private final @Nullable KeptFiles kept;

  public Snapshots(Recorder recorder, Places places, Descriptors descriptors) {
    Store store = recorder.store();
    this.recorder = recorder;
    this.descriptors = descriptors;
    this.kept = store == null ? null : new KeptFiles(store, recorder.guard());
    this.recognition = new Recognition(recorder, places.secrets);
    this.examiner = new Examiner(recorder, places.secrets, recognition, descriptors, kept);
  }

  /** Reads through a descriptor that the host has just opened and not yet seen, and rewinds it. */
  Snapshot ofOpened(Place place, int descriptor) {
    try {
      BasicFileAttributes status = Posix.status(descriptor);
      Snapshot unhashable = unhashable(place, status, Keeping.WHOLE);
      if (unhashable != null) {
        return unhashable;
      }
      try (Pieces pieces = new Pieces(descriptor, (int) status.size(), /* rewinds= */ true)) {
        return examiner.examine(place, pieces, status, Detail.FINGERPRINTS, Keeping.WHOLE);
      }
    } catch (IOException e) {
      return Snapshot.LOST;
    }
  }

  /** The file at the place now, through a descriptor of our own. */
  Snapshot at(Place place, Detail detail) {
    return at(place, detail, Keeping.WHOLE);
  }

  Snapshot at(Place place, Detail detail, Keeping keeping) {
    BasicFileAttributes status = Posix.status(place.real());
    return status == null
        ? Snapshot.ABSENT
        : reopen(place, place.real(), status, detail, keeping, false);
  }

  /** The file behind a descriptor of the host's. If that is closing, its locks go anyway. */
  Snapshot behind(Place place, int descriptor, Detail detail, Keeping keeping, boolean closing) {
    Path path = Posix.pathOf(descriptor);
    try {
      BasicFileAttributes status = Posix.status(descriptor);
      if (path != null) {
        return reopen(place, path, status, detail, keeping, closing);
      }
      Snapshot named = at(place, detail, keeping);
      return status.fileKey().equals(named.fileKey()) ? named : Snapshot.LOST;
    } catch (IOException e) {
      return Snapshot.LOST;
    }
  }

  /** What the record of a change names in the bundle. Only a write has an {@code after}. */
  Payloads payloads(Event event, Change change, Snapshot after) {
    return kept == null ? Payloads.NONE : kept.of(event, change, after);
  }

  /** Records what cannot be refused and has no begin. */
  void record(Event event, Change change, Snapshot after) {
    recorder.record(event, payloads(event, change, after));
  }

  /** To be called before a name goes: on NFS, a file that we hold open would get a new one. */
  void letGo() {
    descriptors.closeSpares();
  }

  /** Counts a snapshot's text against the allowance, until {@link #drop}. */
  void hold(Snapshot snapshot) {
    examiner.textAllowance.addAndGet(-snapshot.textBytes());
  }

  void drop(Snapshot snapshot) {
    examiner.textAllowance.addAndGet(snapshot.textBytes());
  }

  private Snapshot reopen(
      Place place,
      Path path,
      BasicFileAttributes status,
      Detail detail,
      Keeping keeping,
      boolean closesWithHost) {
    Snapshot unhashable = unhashable(place, status, keeping);
    if (unhashable != null) {
      return unhashable;
    }
    try {
      if (status.size() == 0) {
        try (Pieces none = new Pieces(NO_DESCRIPTOR, 0, /* rewinds= */ false)) {
          return examiner.examine(place, none, status, detail, keeping);
        }
      }
      int descriptor = descriptors.acquire(path, status.fileKey());
      try (Pieces pieces = new Pieces(descriptor, (int) status.size(), !closesWithHost)) {
        return examiner.examine(place, pieces, status, detail, keeping);
      } finally {
        if (closesWithHost) {
          Posix.close(descriptor);
        } else {
          descriptors.release(descriptor, status.fileKey());
        }
      }
    } catch (IOException e) {
      return Snapshot.unhashed(status.fileKey(), status.size(), Unhashed.UNREADABLE);
    }
  }

  private @Nullable Snapshot unhashable(Place place, BasicFileAttributes status, Keeping keeping) {
    Unhashed why;
    if (!status.isRegularFile()) {
      why = status.isDirectory() ? Unhashed.DIRECTORY : Unhashed.SPECIAL;
    } else if (place.unhashed() != null) {
      why = place.unhashed();
    } else if (status.size() > LARGEST_HASHED) {
      why = Unhashed.TOO_LARGE;
      recognition.tooLarge(place);
      if (kept != null && kept.wants(place, keeping, true)) {
        kept.tooLarge();
      }
    } else {
      return null;
    }
    boolean sized = why == Unhashed.TOO_LARGE || why == Unhashed.JDK;
    return Snapshot.unhashed(status.fileKey(), sized ? status.size() : null, why);
  }
}
