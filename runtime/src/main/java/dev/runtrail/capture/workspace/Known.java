package dev.runtrail.capture.workspace;

import java.nio.file.attribute.BasicFileAttributes;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A file as it was first listed, or as the log last described it.
 *
 * @param stamp a digest of its inode, size and modification time; 0 if there is no file
 * @param hash a digest of its hash, or one of the two constants
 */
record Known(long stamp, long hash) {
  static final long ONLY_LISTED = 0;
  static final long UNHASHED = 1;
  static final Known ABSENT = new Known(0, UNHASHED);

  /** Stands for a file that was written and has lost its name already. */
  private static final long MATCHES_NO_FILE = 2;

  private static final long MULTIPLIER = 0x9e3779b97f4a7c15L;

  static Known recorded(@Nullable BasicFileAttributes status, @Nullable String hash) {
    return new Known(
        status == null ? MATCHES_NO_FILE : stampOf(status),
        hash == null ? UNHASHED : Long.parseLong(hash, hash.length() - 15, hash.length(), 16) + 2);
  }

  /** A folder is no file. */
  static long stampOf(@Nullable BasicFileAttributes status) {
    if (status == null || status.isDirectory()) {
      return 0;
    }
    long stamp = status.fileKey().hashCode() * MULTIPLIER + status.size();
    return (stamp * MULTIPLIER + status.lastModifiedTime().to(TimeUnit.NANOSECONDS)) << 1 | 1;
  }

  boolean exists() {
    return stamp != 0;
  }

  boolean isHashed() {
    return hash > UNHASHED;
  }
}
