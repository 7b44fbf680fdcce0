package dev.runtrail.verify;

import dev.runtrail.log.LogFile;
import dev.runtrail.log.Sha256;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The folder of a bundle, which may be a stranger's. */
record BundleFolder(Path path) {
  private static final Pattern RUN_ID = Pattern.compile("[\\w.-]{1,200}");

  /**
   * A link's bundle is that of its target. A pipe has none, and neither has a run id like a path.
   */
  static @Nullable BundleFolder beside(Path log, String runId) throws IOException {
    return Files.isRegularFile(log) && RUN_ID.matcher(runId).matches()
        ? new BundleFolder(log.toRealPath().resolveSibling(LogFile.bundleName(runId)))
        : null;
  }

  boolean exists() {
    return Files.isDirectory(path);
  }

  /** A link could lead to any of the reader's files, and opening a pipe would wait for ever. */
  boolean holds(String name) {
    return Sha256.isHash(name)
        && Files.isRegularFile(path.resolve(name), LinkOption.NOFOLLOW_LINKS);
  }

  /** If not, {@link #fault} says why. */
  boolean isSound(String name) {
    try {
      return fault(name) == null;
    } catch (IOException e) {
      return false;
    }
  }

  /** What is wrong with the payload, or null. Throws if this user may not read it. */
  @Nullable String fault(String name) throws IOException {
    if (!Sha256.isHash(name)) {
      return "is not named by a SHA-256";
    }
    Path file = path.resolve(name);
    try {
      if (!Files.readAttributes(file, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS)
          .isRegularFile()) {
        return name + " is not a regular file";
      }
      MessageDigest digest = Sha256.newDigest();
      try (InputStream in = Files.newInputStream(file, LinkOption.NOFOLLOW_LINKS)) {
        in.transferTo(new DigestOutputStream(OutputStream.nullOutputStream(), digest));
      }
      return Sha256.hex(digest.digest()).equals(name) ? null : name + " was changed";
    } catch (NoSuchFileException e) {
      return name + " is missing";
    }
  }
}
