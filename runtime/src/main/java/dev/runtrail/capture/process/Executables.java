package dev.runtrail.capture.process;

import java.io.File;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Looks up commands as a child's shell would. */
final class Executables {
  private static final String DEFAULT_PATH = "/usr/local/bin:/usr/bin:/bin";

  private final File dir;
  private final String searchPath;

  Executables(Path dir, @Nullable String searchPath) {
    this.dir = new File(dir.toString());
    this.searchPath = searchPath == null ? DEFAULT_PATH : searchPath;
  }

  boolean names(String word) {
    if (word.contains("/")) {
      return isExecutable(word);
    }
    for (String folder : searchPath.split(":", -1)) {
      if (isExecutable(folder.isEmpty() ? word : folder + "/" + word)) {
        return true;
      }
    }
    return false;
  }

  private boolean isExecutable(String path) {
    File file = path.startsWith("/") ? new File(path) : new File(dir, path);
    return file.isFile() && file.canExecute();
  }
}
