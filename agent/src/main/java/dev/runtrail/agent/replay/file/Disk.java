package dev.runtrail.agent.replay.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.runtrail.agent.hook.OwnWork;
import dev.runtrail.agent.replay.detour.Detour;
import dev.runtrail.capture.file.DiskPaths;
import dev.runtrail.capture.file.Posix;
import dev.runtrail.capture.workspace.RawPaths;
import dev.runtrail.log.FileRef;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The file system as it really is, for use inside {@link #direct}. Takes {@link RawPaths}. */
final class Disk {
  private static final ThreadLocal<boolean[]> IS_DIRECT =
      ThreadLocal.withInitial(() -> new boolean[1]);

  private Disk() {}

  /** The handler's own file operations are neither detoured nor recorded. */
  static Detour.Handler direct(Detour.Handler handler) {
    return call -> {
      boolean[] isDirect = IS_DIRECT.get();
      if (isDirect[0]) {
        return call.proceed();
      }
      try (OwnWork unused = new OwnWork()) {
        isDirect[0] = true;
        return handler.run(call);
      } finally {
        isDirect[0] = false;
      }
    };
  }

  static @Nullable BasicFileAttributes status(String path) {
    return Posix.status(RawPaths.path(path));
  }

  static String readLink(String path) throws IOException {
    return text(DiskPaths.bytes(Files.readSymbolicLink(RawPaths.path(path))));
  }

  static String pathOf(int descriptor) throws IOException {
    return readLink("/proc/self/fd/" + descriptor);
  }

  /** Empty for anything but a folder that can be read. */
  static List<String> list(String folder) {
    List<String> names = new ArrayList<>();
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(RawPaths.path(folder))) {
      for (Path entry : entries) {
        names.add(RawPaths.name(RawPaths.of(entry)));
      }
      return names;
    } catch (IOException e) {
      return names;
    }
  }

  static String text(byte[] bytes) {
    return new String(bytes, ISO_8859_1);
  }

  static byte[] bytes(String text) {
    return text.getBytes(ISO_8859_1);
  }

  /** Without dots and spare slashes, whatever is on the disk. */
  static String normal(String absolute) {
    String path = FileRef.normalized(absolute);
    return path.equals("/") ? "" : path;
  }

  static boolean isWithin(String path, String folder) {
    return path.equals(folder) || RawPaths.isUnder(path, folder);
  }

  static boolean isWithinAny(String path, Set<String> folders) {
    for (String at = path; !at.isEmpty(); at = RawPaths.parent(at)) {
      if (folders.contains(at)) {
        return true;
      }
    }
    return false;
  }
}
