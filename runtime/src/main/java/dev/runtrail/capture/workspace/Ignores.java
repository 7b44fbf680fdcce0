package dev.runtrail.capture.workspace;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The {@code .gitignore} files of a tree, together. */
final class Ignores {
  static final String FILE = ".gitignore";

  private static final int MOST_CACHED = 4096;

  private final Map<String, IgnoreRules> byFolder = new HashMap<>();
  private final Map<String, Boolean> ignoredFolders = new HashMap<>();

  /** Returns the folder's earlier rules. */
  @Nullable IgnoreRules put(String folder, IgnoreRules rules) {
    ignoredFolders.clear();
    return byFolder.put(folder, rules);
  }

  void clear() {
    byFolder.clear();
    ignoredFolders.clear();
  }

  boolean ignoresFile(String file) {
    return ignoresFolder(RawPaths.parent(file)) || matches(file, false);
  }

  boolean ignoresFolder(String folder) {
    if (ignoredFolders.size() > MOST_CACHED) {
      ignoredFolders.clear();
    }
    // From the top down, in a loop: this may run on a process reaper's small stack.
    boolean ignored = false;
    for (int end = 0; !ignored && !byFolder.isEmpty() && end < folder.length(); ) {
      int slash = folder.indexOf('/', end + 1);
      end = slash < 0 ? folder.length() : slash;
      ignored = ignoredFolders.computeIfAbsent(folder.substring(0, end), at -> matches(at, true));
    }
    return ignored;
  }

  /** The nearest file with a matching rule decides. */
  private boolean matches(String path, boolean isFolder) {
    for (int end = path.lastIndexOf('/'); end >= 0; end = path.lastIndexOf('/', end - 1)) {
      IgnoreRules rules = byFolder.get(path.substring(0, end));
      Boolean ignores = rules == null ? null : rules.ignores(path.substring(end + 1), isFolder);
      if (ignores != null) {
        return ignores;
      }
    }
    return false;
  }
}
