package dev.runtrail.capture.bundle;

import static java.util.Objects.requireNonNull;

import dev.runtrail.capture.file.DiskPaths;
import dev.runtrail.capture.file.Posix;
import dev.runtrail.capture.file.UnixInternals;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Path;

/** The system calls that write a bundle. Like those of {@link Posix}, no hook sees them. */
final class RawFiles {
  private static final String CALLS = "UnixNativeDispatcher";
  private static final int READ_ONLY = 0;
  private static final int OWNER_ONLY = 0600;

  private final Method open;
  private final Method rename;
  private final Method unlink;
  private final int newForWriting;

  RawFiles() {
    Class<?> path = DiskPaths.of("/").getClass();
    try {
      open = UnixInternals.method(CALLS, "open", path, int.class, int.class);
      rename = UnixInternals.method(CALLS, "rename", path, path);
      unlink = UnixInternals.method(CALLS, "unlink", path);
      newForWriting =
          UnixInternals.constant("O_WRONLY")
              | UnixInternals.constant("O_CREAT")
              | UnixInternals.constant("O_EXCL");
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("this JDK's file system calls are out of reach: " + e, e);
    }
  }

  int create(Path file) throws IOException {
    return (Integer) requireNonNull(UnixInternals.call(open, file, newForWriting, OWNER_ONLY));
  }

  int open(Path file) throws IOException {
    return Posix.open(file, READ_ONLY);
  }

  void rename(Path from, Path to) throws IOException {
    UnixInternals.call(rename, from, to);
  }

  void delete(Path file) throws IOException {
    UnixInternals.call(unlink, file);
  }

  void deleteIfThere(Path file) {
    try {
      delete(file);
    } catch (IOException e) {
      // It went with its folder, or was never made.
    }
  }
}
