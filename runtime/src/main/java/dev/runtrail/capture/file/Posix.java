package dev.runtrail.capture.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import org.jspecify.annotations.Nullable;

/**
 * System calls, through the layer of the JDK that lies below every hook. Channels are no
 * substitute: an interrupt closes them, and the first one fixes the JVM's network settings.
 */
public final class Posix {
  private static final int READ_ONLY = 0;
  private static final int NO_ACCESS_TIME = 0x40000;
  private static final boolean IS_LINUX = System.getProperty("os.name").equals("Linux");

  private static final VarHandle NUMBER;
  private static final Method OPEN;
  private static final Method CLOSE;
  private static final MethodHandle FSTAT;
  private static final MethodHandle LSTAT;
  private static final @Nullable Path OWN_DESCRIPTORS;

  static {
    try {
      NUMBER =
          MethodHandles.privateLookupIn(FileDescriptor.class, MethodHandles.lookup())
              .findVarHandle(FileDescriptor.class, "fd", int.class);
      Class<?> path = UnixInternals.type("UnixPath");
      String calls = "UnixNativeDispatcher";
      OPEN = UnixInternals.method(calls, "open", path, int.class, int.class);
      CLOSE = UnixInternals.method(calls, "close", int.class);
      FSTAT =
          MethodHandles.lookup()
              .unreflect(UnixInternals.method("UnixFileAttributes", "get", int.class))
              .asType(MethodType.methodType(BasicFileAttributes.class, int.class));
      LSTAT =
          MethodHandles.lookup()
              .unreflect(UnixInternals.method("UnixFileAttributes", "get", path, boolean.class))
              .asType(MethodType.methodType(BasicFileAttributes.class, Path.class, boolean.class));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("this JDK's file system calls are out of reach: " + e, e);
    }
    Path descriptors = DiskPaths.of("/proc/self/fd");
    OWN_DESCRIPTORS = Files.isDirectory(descriptors) ? descriptors : null;
  }

  private Posix() {}

  public static int number(FileDescriptor descriptor) {
    return (int) NUMBER.get(descriptor);
  }

  /** A path that leads to an open file even after a rename, on systems that have one. */
  public static @Nullable Path pathOf(int descriptor) {
    return OWN_DESCRIPTORS == null ? null : OWN_DESCRIPTORS.resolve(Integer.toString(descriptor));
  }

  /**
   * Of the name itself, not of where a link leads; null if there is none. {@code Files} and
   * reflection both spend longer on a missing file's stack trace than on the system call.
   */
  public static @Nullable BasicFileAttributes status(Path path) {
    try {
      return (BasicFileAttributes) LSTAT.invokeExact(path, false);
    } catch (RuntimeException | Error e) {
      throw e;
    } catch (Throwable errno) {
      return null;
    }
  }

  public static BasicFileAttributes status(int descriptor) throws IOException {
    try {
      return (BasicFileAttributes) FSTAT.invokeExact(descriptor);
    } catch (RuntimeException | Error e) {
      throw e;
    } catch (Throwable errno) {
      throw new IOException(errno);
    }
  }

  /** Leaves the access time alone where that is allowed: on Linux, for the file's owner. */
  static int open(Path path) throws IOException {
    try {
      if (IS_LINUX) {
        return open(path, READ_ONLY | NO_ACCESS_TIME);
      }
    } catch (IOException notTheOwner) {
      // The plain open tells whether the file can be read at all.
    }
    return open(path, READ_ONLY);
  }

  /** The start of a file that the host cannot have locked, a char a byte; empty on any failure. */
  public static String peek(Path path, int limit) {
    try {
      int descriptor = open(path);
      try {
        // The stream's own bulk reads ask for a size, which files in /proc refuse to give.
        FileInputStream in = borrow(descriptor);
        StringBuilder text = new StringBuilder();
        byte[] chunk = new byte[4096];
        for (int n; text.length() < limit && (n = in.read(chunk)) > 0; ) {
          text.append(new String(chunk, 0, n, ISO_8859_1));
        }
        return text.toString();
      } finally {
        close(descriptor);
      }
    } catch (IOException e) {
      return "";
    }
  }

  public static int open(Path path, int flags) throws IOException {
    return (Integer) requireNonNull(UnixInternals.call(OPEN, path, flags, 0));
  }

  public static void close(int descriptor) {
    try {
      UnixInternals.call(CLOSE, descriptor);
    } catch (IOException e) {
      // The descriptor is gone all the same, and nothing was written through it.
    }
  }

  /** A stream on a descriptor that it does not own: it is never closed, nor cleaned up. */
  public static FileInputStream borrow(int descriptor) {
    return new FileInputStream(alias(descriptor));
  }

  /** Closing a stream on it closes the descriptor, but collecting one does not. */
  public static FileDescriptor alias(int descriptor) {
    FileDescriptor alias = new FileDescriptor();
    NUMBER.set(alias, descriptor);
    return alias;
  }
}
