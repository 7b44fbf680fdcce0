package dev.runtrail.log;

import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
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

  /** Creates the file exclusively, and any missing folders above it. */
  static FileOutputStream create(Path path) throws IOException {
    Path folder = path.toAbsolutePath().getParent();
    if (folder != null) {
      createFolder(folder);
    }
    File file = new File(path.toString());
    if (!file.createNewFile()) {
      throw new FileAlreadyExistsException(path.toString());
    }
    Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rw-------"));
    return new FileOutputStream(file, true);
  }
}
