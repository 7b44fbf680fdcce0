package dev.runtrail.capture.file;

import dev.runtrail.capture.GapReason;
import dev.runtrail.capture.Recorder;
import dev.runtrail.capture.bundle.Draft;
import dev.runtrail.capture.bundle.Store;
import dev.runtrail.capture.carry.Learning;
import dev.runtrail.capture.guard.Guard;
import dev.runtrail.capture.guard.Rule;
import dev.runtrail.log.Act;
import dev.runtrail.log.Event;
import dev.runtrail.log.FileRef;
import dev.runtrail.log.Hasher;
import dev.runtrail.log.Payloads;
import java.io.IOException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Hashes files without the host noticing. Only regular files are ever opened or read. */
public final class Snapshots {
  private static final long LARGEST_HASHED = 64 << 20;
  private static final long LARGEST_TEXT = 4 << 20;
  private static final long LARGEST_GUESSABLE = 2 << 10;

  private final Recorder recorder;
  private final Descriptors descriptors;
  private final Secrets secrets;
  private final LargeFiles largeFiles = new LargeFiles();

  /** Null unless the run is a replay bundle. */
  private final @Nullable KeptFiles kept;

  /** The text that we may hold in the host's heap for the sake of line counts. */
  private final AtomicLong textAllowance = new AtomicLong(Runtime.getRuntime().maxMemory() / 16);

  public Snapshots(Recorder recorder, Places places, Descriptors descriptors) {
    this.secrets = places.secrets;
    this.recorder = recorder;
    this.descriptors = descriptors;
    Store store = recorder.store();
    this.kept = store == null ? null : new KeptFiles(store, recorder.guard());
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
        return read(place, pieces, status, Detail.FINGERPRINTS, Keeping.WHOLE);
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
    textAllowance.addAndGet(-snapshot.textBytes());
  }

  void drop(Snapshot snapshot) {
    textAllowance.addAndGet(snapshot.textBytes());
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
      int descriptor = descriptors.acquire(path, status.fileKey());
      try (Pieces pieces = new Pieces(descriptor, (int) status.size(), !closesWithHost)) {
        return read(place, pieces, status, detail, keeping);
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
      if (isRestricted(place.ref())) {
        recorder.contents().missRestricted();
      }
      if (kept != null && kept.wants(place, keeping, true)) {
        kept.tooLarge();
      }
    } else {
      return null;
    }
    boolean sized = why == Unhashed.TOO_LARGE || why == Unhashed.JDK;
    return Snapshot.unhashed(status.fileKey(), sized ? status.size() : null, why);
  }

  private Snapshot read(
      Place place, Pieces pieces, BasicFileAttributes status, Detail detail, Keeping keeping)
      throws IOException {
    int size = pieces.size;
    if (kept != null && place.secret()) {
      kept.learnSecrets(pieces);
    }
    KeptFiles keeper =
        kept != null && kept.wants(place, keeping, detail == Detail.FINGERPRINTS) ? kept : null;
    Draft small = keeper == null ? null : keeper.draftIfSmall(place, size);
    Measure measure =
        new Measure(
            largeFiles.begin(status.fileKey(), size),
            place.secret() ? recorder.key().newHasher() : null,
            detail == Detail.TEXT && mayKeep(size) ? new byte[size] : null,
            detail == Detail.LINE_COUNT && size <= LARGEST_TEXT,
            small);
    pieces.read(measure);
    largeFiles.remember(status.fileKey(), size, measure.plain);
    long bytes = measure.bytes();
    Hasher keyed = measure.keyed == null ? keyedIfTelling(pieces) : measure.keyed;
    String plain = measure.plain.finish();
    String hash = loggable(plain, bytes, keyed);
    if (isToBeRecognised(place, detail)) {
      learn(place, pieces, status, hash);
    }
    Kept content =
        keeper == null ? null : keeper.keep(place, keeping, pieces, plain, (int) bytes, small);
    return new Snapshot(
        status.fileKey(), hash, bytes, null, measure.lines(), measure.text(), content);
  }

  private boolean isToBeRecognised(Place place, Detail detail) {
    String scope = place.ref().scope();
    return detail == Detail.FINGERPRINTS
        ? !FileRef.RUNTIME.equals(scope)
        : isRestricted(place.ref())
            || (place.secret()
                && FileRef.WORKSPACE.equals(scope)
                && secrets.isNamedLikeOne(place.ref().path()));
  }

  /** Whether a {@code send} rule could stop the file. */
  boolean isRestricted(FileRef file) {
    Guard guard = recorder.guard();
    return guard.judges(Act.Kind.SEND)
        && !FileRef.RUNTIME.equals(file.scope())
        && guard.foresee(Act.onFile(Act.Kind.SEND, file)) != Rule.Action.ALLOW;
  }

  /** The plain hash of a short file would confirm a guess at a secret that was copied into it. */
  private @Nullable Hasher keyedIfTelling(Pieces pieces) throws IOException {
    if (pieces.size > LARGEST_GUESSABLE || !recorder.contents().knowsSecrets()) {
      return null;
    }
    byte[] text = pieces.start(pieces.size);
    return recorder.contents().holdsSecret(text) ? recorder.key().newHasher().update(text) : null;
  }

  /** A second pass, since only the hash tells whether the content is known already. */
  private void learn(Place place, Pieces pieces, BasicFileAttributes status, String hash)
      throws IOException {
    FileRef file = lastingName(place.ref());
    recorder.contents().label(file, isRestricted(file));
    long modified = status.lastModifiedTime().toMillis();
    Learning learning =
        recorder.contents().learn(file.path(), hash, pieces.size, place.secret(), modified);
    if (learning != null) {
      pieces.read(learning::accept);
      learning.finish();
    }
  }

  /** A link that only its target restricts may lead elsewhere by the time of a request. */
  private FileRef lastingName(FileRef file) {
    String real = file.realPath();
    return real != null && isRestricted(file) && !isRestricted(new FileRef(file.path(), null, null))
        ? new FileRef(real, null, file.scope())
        : file;
  }

  private String loggable(String plain, long bytes, @Nullable Hasher keyed) {
    if (keyed == null) {
      return secrets.loggable(plain);
    }
    String hash = keyed.finish();
    if (bytes > 0) {
      secrets.hashed(plain, hash);
    }
    return hash;
  }

  private boolean mayKeep(int size) {
    if (size <= LARGEST_TEXT && size > textAllowance.get()) {
      recorder.gap(GapReason.LIMIT_REACHED, "line counts need more than a sixteenth of the heap");
      return false;
    }
    return size <= LARGEST_TEXT;
  }
}
