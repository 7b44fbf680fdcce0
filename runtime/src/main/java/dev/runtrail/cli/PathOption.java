package dev.runtrail.cli;

import dev.runtrail.capture.Home;
import java.nio.file.Path;

/** The value of an option that names a file. */
final class PathOption {
  private PathOption() {}

  /** An empty value, as from a variable that is not set, must not mean the working directory. */
  static Path of(String option, String value) {
    if (value.isEmpty()) {
      throw new Failure(option + " needs a value");
    }
    return Path.of(Home.expand(value)).toAbsolutePath();
  }
}
