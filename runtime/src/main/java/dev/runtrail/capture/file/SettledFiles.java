package dev.runtrail.capture.file;

import dev.runtrail.capture.Members;
import dev.runtrail.log.Recent;
import java.io.IOException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Collections;
import java.util.Map;

/**
 * Spares the pass over a large file that keeps coming back, once its change time can prove it
 * unchanged. A write through a mapping sets that time only if the page was clean, and only on some
 * file systems. So the file must be on one of those, and is flushed before its last pass.
 */
final class SettledFiles {
  private record Stamp(Object fileKey, long size, long changedSecond, long changedNano) {
    static Stamp of(BasicFileAttributes status) {
      return new Stamp(
          status.fileKey(),
          status.size(),
          Members.get(status, "st_ctime_sec", Long.class),
          Members.get(status, "st_ctime_nsec", Long.class));
    }
  }

  /** {@code repeated} counts the bytes of the passes that gave the same hash again. */
  private record History(Stamp stamp, Hashed hash, long repeated, boolean isProven) {}

  /** Repeating this much takes about as long as a flush. */
  private static final long WORTH_A_FLUSH = 32 << 20;

  /** A change time may count whole seconds, and lag behind the clock. */
  private static final int QUIET_SECONDS = 2;

  private static final int MOST_FILES = 512;
  private static final int LONGEST_MOUNT_TABLE = 1 << 20;

  private final Descriptors descriptors;
  private final Map<Object, History> byFileKey =
      Collections.synchronizedMap(new Recent<>(MOST_FILES));

  SettledFiles(Descriptors descriptors) {
    this.descriptors = descriptors;
  }

  interface Pass {
    Hashed hash() throws IOException;
  }

  /** The plain hash of the open file, from {@code pass} unless it is known. */
  Hashed hash(Pieces file, Pass pass) throws IOException {
    BasicFileAttributes status = Posix.status(file.descriptor);
    Stamp stamp = Stamp.of(status);
    History earlier = byFileKey.get(stamp.fileKey);
    History past = earlier != null && earlier.stamp.equals(stamp) ? earlier : null;
    if (past != null && past.isProven) {
      return past.hash;
    }
    boolean isDue = past != null && past.repeated >= WORTH_A_FLUSH && isQuiet(stamp);
    boolean isFlushed = isDue && timesEveryWrite(status) && flush(file.descriptor, stamp.fileKey);
    Hashed hash = pass.hash();
    boolean isSame = past != null && past.hash.equals(hash) && hash.bytes() == stamp.size;
    long repeated = past != null && isSame && !isDue ? past.repeated + stamp.size : 0;
    byFileKey.put(stamp.fileKey, new History(stamp, hash, repeated, isFlushed && isSame));
    return hash;
  }

  private static boolean isQuiet(Stamp stamp) {
    return System.currentTimeMillis() / 1000 - stamp.changedSecond >= QUIET_SECONDS;
  }

  /** Not so on tmpfs, which never cleans a page, nor on an overlay, which may lie on one. */
  private static boolean timesEveryWrite(BasicFileAttributes status) {
    long device = Members.get(status, "st_dev", Long.class);
    long minor = (device & 0xff) | ((device >>> 12) & 0xffffff00L);
    String number = ((device >>> 8) & 0xfff) + ":" + minor;
    return Posix.peek(DiskPaths.of("/proc/self/mountinfo"), LONGEST_MOUNT_TABLE)
        .lines()
        .filter(mount -> mount.contains(" - ext4 ") || mount.contains(" - xfs "))
        .anyMatch(mount -> mount.split(" ", -1)[2].equals(number));
  }

  /** Through a descriptor of our own, since a disk's error is told to each only once. */
  private boolean flush(int descriptor, Object fileKey) {
    Path path = Posix.pathOf(descriptor);
    if (path == null) {
      return false;
    }
    try {
      int own = descriptors.acquire(path, fileKey);
      try {
        Posix.alias(own).sync();
      } finally {
        descriptors.release(own, fileKey);
      }
      return true;
    } catch (IOException e) {
      return false;
    }
  }
}
