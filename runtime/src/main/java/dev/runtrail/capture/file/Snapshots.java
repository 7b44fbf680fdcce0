package dev.runtrail.capture.file;

import dev.runtrail.capture.GapReason;
import dev.runtrail.capture.Recorder;
import dev.runtrail.log.Hasher;
import java.io.FileInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Hashes files without the host noticing. Only regular files are ever opened or read. */
public final class Snapshots {
  private static final long LARGEST_HASHED = 64 << 20;
  private static final long LARGEST_TEXT = 4 << 20;
  private static final int CHUNK = 64 << 10;

  private final Recorder recorder;
  private final Descriptors descriptors;
  private final Secrets secrets;

  /** The text that we may hold in the host's heap for the sake of line counts. */
  private final AtomicLong textAllowance = new AtomicLong(Runtime.getRuntime().maxMemory() / 16);

  /** One for all threads: a buffer each would fill the heap under virtual threads. */
  private final AtomicReference<byte @Nullable []> spareChunk = new AtomicReference<>();

  public Snapshots(Recorder recorder, Places places, Descriptors descriptors) {
    this.secrets = places.secrets;
    this.recorder = recorder;
    this.descriptors = descriptors;
  }

  /** Reads through a descriptor that the host has just opened and not yet seen, and rewinds it. */
  Snapshot ofOpened(Place place, int descriptor) {
    try {
      BasicFileAttributes status = Posix.status(descriptor);
      Snapshot unhashable = unhashable(place, status);
      return unhashable != null ? unhashable : read(place, descriptor, status, Detail.HASH);
    } catch (IOException e) {
      return Snapshot.LOST;
    }
  }

  /** The file at the place now, through a descriptor of our own. */
  Snapshot at(Place place, Detail detail) {
    BasicFileAttributes status = Posix.status(place.real());
    return status == null ? Snapshot.ABSENT : reopen(place, place.real(), status, detail, false);
  }

  /** The file behind a descriptor of the host's. If that is closing, its locks go anyway. */
  Snapshot behind(Place place, int descriptor, Detail detail, boolean closing) {
    Path path = Posix.pathOf(descriptor);
    try {
      BasicFileAttributes status = Posix.status(descriptor);
      if (path != null) {
        return reopen(place, path, status, detail, closing);
      }
      Snapshot named = at(place, detail);
      return status.fileKey().equals(named.fileKey()) ? named : Snapshot.LOST;
    } catch (IOException e) {
      return Snapshot.LOST;
    }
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
      Place place, Path path, BasicFileAttributes status, Detail detail, boolean closesWithHost) {
    Snapshot unhashable = unhashable(place, status);
    if (unhashable != null) {
      return unhashable;
    }
    try {
      int descriptor = descriptors.acquire(path, status.fileKey());
      try {
        return read(place, descriptor, status, detail);
      } finally {
        if (closesWithHost) {
          Posix.close(descriptor);
        } else {
          descriptors.release(descriptor, status.fileKey());
        }
      }
    } catch (IOException e) {
      return new Snapshot(status.fileKey(), null, status.size(), Unhashed.UNREADABLE, null, null);
    }
  }

  private static @Nullable Snapshot unhashable(Place place, BasicFileAttributes status) {
    Unhashed why;
    if (!status.isRegularFile()) {
      why = status.isDirectory() ? Unhashed.DIRECTORY : Unhashed.SPECIAL;
    } else if (place.unhashed() != null) {
      why = place.unhashed();
    } else if (status.size() > LARGEST_HASHED) {
      why = Unhashed.TOO_LARGE;
    } else {
      return null;
    }
    boolean sized = why == Unhashed.TOO_LARGE || why == Unhashed.JDK;
    return new Snapshot(status.fileKey(), null, sized ? status.size() : null, why, null, null);
  }

  /** Reads no further than the stated size, so a file that only claims to be regular is safe. */
  private Snapshot read(Place place, int descriptor, BasicFileAttributes status, Detail detail)
      throws IOException {
    int size = (int) status.size();
    boolean keep = detail == Detail.TEXT && mayKeep(size);
    boolean isText = keep || (detail == Detail.LINE_COUNT && size <= LARGEST_TEXT);
    long newlines = 0;
    boolean endsInLine = false;
    byte[] buffer = keep ? new byte[size] : takeChunk();
    Hasher plain = Hasher.plain();
    Hasher keyed = place.secret() ? recorder.key().newHasher() : null;
    FileInputStream in = Posix.borrow(descriptor);
    int position = 0;
    try {
      while (position < size) {
        int offset = keep ? position : 0;
        int count = in.read(buffer, offset, Math.min(CHUNK, size - position));
        if (count < 0) {
          break;
        }
        int start = position;
        position += count;
        isText = isText && !LineCounts.marksBinary(buffer, offset, count, start);
        if (isText && !keep) {
          newlines += Lines.newlines(buffer, 0, count);
          endsInLine = buffer[count - 1] != '\n';
        }
        plain.update(buffer, offset, count);
        if (keyed != null) {
          keyed.update(buffer, offset, count);
        }
      }
    } finally {
      var unused = in.skip(-position);
    }
    if (!keep) {
      spareChunk.set(buffer);
    }
    byte[] text = keep && position < size ? Arrays.copyOf(buffer, position) : buffer;
    return new Snapshot(
        status.fileKey(),
        loggable(plain, keyed),
        (long) position,
        null,
        isText && !keep ? newlines + (endsInLine ? 1 : 0) : null,
        isText && keep ? text : null);
  }

  private String loggable(Hasher plain, @Nullable Hasher keyed) {
    if (keyed == null) {
      return secrets.loggable(plain.finish());
    }
    String hash = keyed.finish();
    if (plain.bytes() > 0) {
      secrets.hashed(plain.finish(), hash);
    }
    return hash;
  }

  private byte[] takeChunk() {
    byte[] spare = spareChunk.getAndSet(null);
    return spare == null ? new byte[CHUNK] : spare;
  }

  private boolean mayKeep(int size) {
    if (size <= LARGEST_TEXT && size > textAllowance.get()) {
      recorder.gap(GapReason.LIMIT_REACHED, "line counts need more than a sixteenth of the heap");
      return false;
    }
    return size <= LARGEST_TEXT;
  }
}
