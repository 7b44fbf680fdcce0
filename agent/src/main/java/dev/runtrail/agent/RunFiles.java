package dev.runtrail.agent;

import dev.runtrail.capture.FileTrouble;
import dev.runtrail.capture.Options;
import dev.runtrail.capture.file.DiskPaths;
import dev.runtrail.log.HashKey;
import dev.runtrail.log.LogFile;
import java.io.IOException;
import java.nio.file.Path;

/** Opens the key and the log. Each {@link IllegalArgumentException} has a message for the user. */
final class RunFiles {
  private RunFiles() {}

  static Path keyFile(Options options, Path dir) {
    String given = options.hashKey();
    return given == null || given.equals(Options.NO_KEY)
        ? dir.resolve(HashKey.FILE_NAME)
        : DiskPaths.ofOption(given);
  }

  static HashKey key(Options options, Path file) {
    if (Options.NO_KEY.equals(options.hashKey())) {
      return HashKey.NONE;
    }
    try {
      return HashKey.load(file);
    } catch (IOException e) {
      throw new IllegalArgumentException(
          "cannot use the key " + file + ": " + FileTrouble.describe(e), e);
    }
  }

  static LogFile log(Path dir) {
    try {
      return LogFile.create(dir);
    } catch (IOException e) {
      throw new IllegalArgumentException(
          "cannot write a log in " + dir + ": " + FileTrouble.describe(e), e);
    }
  }
}
