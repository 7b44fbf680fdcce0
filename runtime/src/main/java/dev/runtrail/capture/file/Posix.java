package dev.runtrail.capture.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.runtrail.capture.Home;
import dev.runtrail.capture.Members;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.VarHandle;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.charset.Charset;
import java.nio.file.FileSystem;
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
  public static final Charset NAMES = Charset.forName(System.getProperty("sun.jnu.encoding"));

  private static final VarHandle NUMBER;
  private static final FileSystem DISK;
  private static final Constructor<?> NEW_PATH;
  private static final Method OPEN;
  private static final Method CLOSE;
  private static final MethodHandle FSTAT;
  private static final MethodHandle LSTAT;
  private static final @Nullable Path OWN_DESCRIPTORS;
  private static Path cwd;
  private static @Nullable Path scratchRoot;

  static {
    try {
      NUMBER =
          MethodHandles.privateLookupIn(FileDescriptor.class, MethodHandles.lookup())
              .findVarHandle(FileDescriptor.class, "fd", int.class);
      Class<?> path = internal("UnixPath");
      String calls = "UnixNativeDispatcher";
      DISK =
          (FileSystem)
              internal("DefaultFileSystemProvider").getMethod("theFileSystem").invoke(null);
      NEW_PATH = opened(path.getDeclaredConstructor(internal("UnixFileSystem"), byte[].class));
      OPEN = method(calls, "open", path, int.class, int.class);
      CLOSE = method(calls, "close", int.class);
      FSTAT =
          MethodHandles.lookup()
              .unreflect(method("UnixFileAttributes", "get", int.class))
              .asType(MethodType.methodType(BasicFileAttributes.class, int.class));
      LSTAT =
          MethodHandles.lookup()
              .unreflect(method("UnixFileAttributes", "get", path, boolean.class))
              .asType(MethodType.methodType(BasicFileAttributes.class, Path.class, boolean.class));
      cwd = (Path) NEW_PATH.newInstance(DISK, method(calls, "getcwd").invoke(null));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("this JDK's file system calls are out of reach: " + e, e);
    }
    Path descriptors = DISK.getPath("/proc/self/fd");
    OWN_DESCRIPTORS = Files.isDirectory(descriptors) ? descriptors : null;
  }

  private Posix() {}

  /** For a replay, before anything is recorded: {@code root} now stands for {@code /}. */
  public static void moveTo(Path workingFolder, Path root) {
    cwd = workingFolder;
    scratchRoot = root;
  }

  /** Where a file of the workspace is, for a system call that does not go through the JDK. */
  public static Path forKernel(Path absolute) {
    Path root = scratchRoot;
    return root == null ? absolute : root.resolve(DISK.getPath("/").relativize(absolute));
  }

  /** The file that {@code java.io} means by this name, also if the locale cannot encode it. */
  public static Path path(String name) {
    return cwd.resolve(path(new File(name).getPath().getBytes(NAMES)));
  }

  /** The bytes must be a path with no repeated or trailing slash. */
  public static Path path(byte[] name) {
    try {
      return (Path) NEW_PATH.newInstance(DISK, name);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  /** The path's own array, which must not be changed. */
  public static byte[] bytes(Path path) {
    return Members.get(path, "path", byte[].class);
  }

  /** A method of one of the JDK's own file system classes. */
  public static Method method(String type, String name, Class<?>... parameters)
      throws ReflectiveOperationException {
    return opened(internal(type).getDeclaredMethod(name, parameters));
  }

  /** One of the kernel's flags, whose values differ from one processor to the next. */
  public static int constant(String name) {
    try {
      return (Integer) requireNonNull(Members.find(internal("UnixConstants"), null, name));
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException(e);
    }
  }

  /** The path in an option. Throws {@link IllegalArgumentException} with a message for the user. */
  public static Path ofOption(String given) {
    String name = Home.expand(given);
    if (!NAMES.newEncoder().canEncode(name)) {
      throw new IllegalArgumentException(
          "this locale cannot spell " + name + "; try LC_ALL=C.UTF-8");
    }
    return path(name);
  }

  /** False for a zip file's entries and other providers' paths. */
  public static boolean isOnDisk(Path path) {
    return NEW_PATH.getDeclaringClass().isInstance(path);
  }

  /** The path as text. Bytes that the locale cannot decode are read as UTF-8. */
  public static String text(Path absolute) {
    String text = absolute.toString();
    return text.indexOf('\uFFFD') < 0 ? text : new File(absolute.toUri()).getPath();
  }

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
    return (Integer) requireNonNull(call(OPEN, path, flags, 0));
  }

  public static void close(int descriptor) {
    try {
      call(CLOSE, descriptor);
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

  /** The class of the exception that the host gets for this failure. */
  static String errorName(Throwable failure, Path path) {
    Class<?> type = failure.getClass();
    try {
      if (type.equals(internal("UnixException"))) {
        Method translate =
            opened(type.getDeclaredMethod("asIOException", NEW_PATH.getDeclaringClass()));
        type = translate.invoke(failure, path).getClass();
      }
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
    return type.getName();
  }

  public static @Nullable Object call(Method method, Object... arguments) throws IOException {
    try {
      return method.invoke(null, arguments);
    } catch (InvocationTargetException e) {
      throw new IOException(e.getCause());
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  private static Class<?> internal(String name) throws ClassNotFoundException {
    return Class.forName("sun.nio.fs." + name, false, null);
  }

  private static <T extends AccessibleObject> T opened(T member) {
    member.setAccessible(true);
    return member;
  }
}
