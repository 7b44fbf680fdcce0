package dev.runtrail.capture.workspace;

import java.nio.file.attribute.BasicFileAttributes;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A file as it was first listed, or as the log last described it.
 *
 * @param stamp a digest of its inode, size and modification time; 0 if there is no file
 * @param hash a digest of its hash, or one of the two constants
 * @param isCovered whether it has been compared, so that no rule excluded it then
 */
record Known(long stamp, long hash, boolean isCovered) {
  static final long ONLY_LISTED = 0;
  static final long UNHASHED = 1;
  static final Known ABSENT = new Known(0, UNHASHED, false);

  /** Stands for a file that was written and has lost its name already. */
  private static final long MATCHES_NO_FILE = 2;

  private static final long MULTIPLIER = 0x9e3779b97f4a7c15L;

  static Known recorded(@Nullable BasicFileAttributes status, @Nullable String hash) {
    return new Known(
        status == null ? MATCHES_NO_FILE : stampOf(status),
        hash == null ? UNHASHED : digestOf(hash),
        false);
  }

  /** A folder is no file. */
  static long stampOf(@Nullable BasicFileAttributes status) {
    if (status == null || status.isDirectory()) {
      return 0;
    }
    long stamp = status.fileKey().hashCode() * MULTIPLIER + status.size();
    return (stamp * MULTIPLIER + status.lastModifiedTime().to(TimeUnit.NANOSECONDS)) << 1 | 1;
  }

  /** A file's hash becomes a keyed one, with no change to it, once a secret in it is known. */
  boolean hasSameContentAs(Known other) {
    boolean areComparable = ((hash ^ other.hash) & 1) == 0;
    return isHashed()
        && other.isHashed()
        && (areComparable ? hash == other.hash : stamp == other.stamp);
  }

  Known covered() {
    return new Known(stamp, hash, exists());
  }

  boolean exists() {
    return stamp != 0;
  }

  boolean isHashed() {
    return hash > UNHASHED;
  }

  /** Odd for a keyed hash. */
  private static long digestOf(String hash) {
    long tail = Long.parseLong(hash, hash.length() - 15, hash.length(), 16);
    return (tail + 1) * 2 + (hash.startsWith("hmac:") ? 1 : 0);
  }
}
