package dev.runtrail.capture.process;

import dev.runtrail.capture.file.DiskPaths;
import dev.runtrail.capture.file.Places;
import dev.runtrail.log.Executable;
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
    return find(word) != null;
  }

  /** The program that the word starts. The lookup is how to reach it from the child's folder. */
  Executable describe(String word, String lookup) {
    File found = find(lookup);
    if (found == null && (!lookup.contains("/") || lookup.indexOf(ShellWord.UNKNOWN) >= 0)) {
      return new Executable(word, null, null);
    }
    Path file = DiskPaths.of((found == null ? file(lookup) : found).getPath());
    String path = DiskPaths.text(file.normalize());
    String real = DiskPaths.text(Places.resolve(file));
    return new Executable(word, path, real.equals(path) ? null : real);
  }

  private @Nullable File find(String word) {
    if (word.contains("/")) {
      return ifExecutable(word);
    }
    for (String folder : searchPath.split(":", -1)) {
      File found = ifExecutable(folder.isEmpty() ? word : folder + "/" + word);
      if (found != null) {
        return found;
      }
    }
    return null;
  }

  private @Nullable File ifExecutable(String path) {
    File file = file(path);
    return file.isFile() && file.canExecute() ? file : null;
  }

  private File file(String path) {
    return path.startsWith("/") ? new File(path) : new File(dir, path);
  }
}
