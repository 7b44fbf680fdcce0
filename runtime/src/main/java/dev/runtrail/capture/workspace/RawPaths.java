package dev.runtrail.capture.workspace;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.runtrail.capture.file.DiskPaths;
import java.nio.file.Path;

/**
 * Absolute paths as strings with one character for each byte, as the kernel and git see them. They
 * lose nothing in any locale. The root folder is the empty string.
 */
public final class RawPaths {
  private RawPaths() {}

  public static String of(Path absolute) {
    return absolute.getNameCount() == 0 ? "" : new String(DiskPaths.bytes(absolute), ISO_8859_1);
  }

  public static Path path(String raw) {
    return DiskPaths.of((raw.isEmpty() ? "/" : raw).getBytes(ISO_8859_1));
  }

  public static String text(String raw) {
    return new String(raw.getBytes(ISO_8859_1), UTF_8);
  }

  public static String parent(String raw) {
    return raw.substring(0, raw.lastIndexOf('/'));
  }

  public static String name(String raw) {
    return raw.substring(raw.lastIndexOf('/') + 1);
  }

  public static boolean isUnder(String raw, String folder) {
    return raw.startsWith(folder) && raw.startsWith("/", folder.length());
  }
}
