package dev.runtrail.capture.file;

import dev.runtrail.capture.Home;
import dev.runtrail.capture.Members;
import java.io.File;
import java.lang.reflect.Constructor;
import java.nio.charset.Charset;
import java.nio.file.FileSystem;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Makes and reads paths as the kernel's bytes, whatever the locale can spell. */
public final class DiskPaths {
  public static final Charset NAMES = Charset.forName(System.getProperty("sun.jnu.encoding"));

  private static final FileSystem DISK;
  private static final Constructor<?> NEW_PATH;
  private static Path cwd;
  private static @Nullable Path scratchRoot;

  static {
    try {
      Class<?> provider = UnixInternals.type("DefaultFileSystemProvider");
      Class<?> system = UnixInternals.type("UnixFileSystem");
      DISK = (FileSystem) provider.getMethod("theFileSystem").invoke(null);
      NEW_PATH = UnixInternals.type("UnixPath").getDeclaredConstructor(system, byte[].class);
      NEW_PATH.setAccessible(true);
      cwd = of((byte[]) UnixInternals.method("UnixNativeDispatcher", "getcwd").invoke(null));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("this JDK's paths are out of reach: " + e, e);
    }
  }

  private DiskPaths() {}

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
  public static Path of(String name) {
    return cwd.resolve(of(new File(name).getPath().getBytes(NAMES)));
  }

  /** The bytes must be a path with no repeated or trailing slash. */
  public static Path of(byte[] name) {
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

  /** The path in an option. Throws {@link IllegalArgumentException} with a message for the user. */
  public static Path ofOption(String given) {
    String name = Home.expand(given);
    if (!NAMES.newEncoder().canEncode(name)) {
      throw new IllegalArgumentException(
          "this locale cannot spell " + name + "; try LC_ALL=C.UTF-8");
    }
    return of(name);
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
}
