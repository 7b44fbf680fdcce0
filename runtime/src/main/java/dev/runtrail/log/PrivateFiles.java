package dev.runtrail.log;

import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;

/**
 * Creates folders as 0700 and files as 0600. No channel is used: the first one loads the JDK's
 * network library, which fixes {@code java.net.preferIPv4Stack} before a host can set it.
 */
public final class PrivateFiles {
  private PrivateFiles() {}

  public static void createFolder(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(
          folder,
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    }
  }

  /**
   * Creates the file exclusively, and any missing folders above it. {@code java.io} cannot set a
   * mode as it creates, so the file starts in a folder where nobody else can open it meanwhile.
   */
  public static FileOutputStream create(Path path) throws IOException {
    Path nursery = path.resolveSibling("." + path.getFileName());
    Path draft = nursery.resolve("draft");
    createFolder(nursery);
    try {
      FileOutputStream out = new FileOutputStream(draft.toString(), true);
      Files.setPosixFilePermissions(draft, PosixFilePermissions.fromString("rw-------"));
      Files.move(draft, path);
      return out;
    } finally {
      Files.deleteIfExists(draft);
      Files.delete(nursery);
    }
  }
}
