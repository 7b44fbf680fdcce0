package dev.runtrail.capture.file;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The descriptors that we open to hash a file. Closing any descriptor drops all of the process's
 * {@code fcntl} locks on that file, so ours stays open for as long as the host may hold one.
 */
public final class Descriptors {
  /** How many of ours share one look through all of the process's descriptors. */
  private static final int BATCH = 32;

  /** The host's descriptors on which Java code has asked for a lock, with their files. */
  private final Map<Integer, Object> locking = new ConcurrentHashMap<>();

  /** Ours that cannot be closed yet, with their files. */
  private final Map<Integer, Object> parked = new HashMap<>();

  /** Native code takes locks unseen, so then any open descriptor may hold one. */
  private volatile boolean nativeCode;

  private int keptLastTime;

  public void nativeCodeLoaded() {
    nativeCode = true;
  }

  /** To be called before the lock is taken; it waits for a close of ours that is under way. */
  public synchronized void aboutToLock(int descriptor) {
    try {
      locking.put(descriptor, Posix.status(descriptor).fileKey());
    } catch (IOException e) {
      // It is closed, so it gets no lock.
    }
  }

  void hostClosing(int descriptor) {
    locking.remove(descriptor);
  }

  int acquire(Path path, Object fileKey) throws IOException {
    synchronized (this) {
      for (Map.Entry<Integer, Object> spare : parked.entrySet()) {
        if (spare.getValue().equals(fileKey)) {
          int descriptor = spare.getKey();
          parked.remove(descriptor);
          return descriptor;
        }
      }
    }
    return Posix.open(path);
  }

  synchronized void release(int descriptor, Object fileKey) {
    parked.put(descriptor, fileKey);
    if (!nativeCode || parked.size() >= keptLastTime + BATCH) {
      closeSpares();
    }
  }

  /** Closes those of our descriptors whose files can no longer be locked. */
  public synchronized void closeSpares() {
    if (parked.isEmpty()) {
      return;
    }
    Set<Object> mayBeLocked = nativeCode ? filesOpenElsewhere() : new HashSet<>(locking.values());
    List<Integer> closable = new ArrayList<>();
    for (Map.Entry<Integer, Object> spare : parked.entrySet()) {
      if (!mayBeLocked.contains(spare.getValue())) {
        closable.add(spare.getKey());
      }
    }
    for (int descriptor : closable) {
      parked.remove(descriptor);
      Posix.close(descriptor);
    }
    keptLastTime = parked.size();
  }

  /** {@code /proc/locks} is no substitute: SQLite takes and drops its locks all the time. */
  private Set<Object> filesOpenElsewhere() {
    String[] numbers = new File("/dev/fd").list();
    if (numbers == null) {
      return new HashSet<>(parked.values());
    }
    Set<Object> files = new HashSet<>();
    for (String number : numbers) {
      int descriptor = Integer.parseInt(number);
      try {
        if (!parked.containsKey(descriptor)) {
          BasicFileAttributes status = Posix.status(descriptor);
          files.add(status.fileKey());
        }
      } catch (IOException e) {
        // Closed since it was listed, as the listing's own descriptor always is.
      }
    }
    return files;
  }
}
