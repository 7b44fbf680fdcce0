package dev.runtrail.capture.file;

import dev.runtrail.log.WatchGlobs;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Follows the watched files to their other names and copies, whose hashes must be keyed too. */
final class Secrets {
  private static final int MOST_CONTENTS = 4096;

  /** Ends the search where a folder was moved back and forth. */
  private static final int MOST_MOVES = 8;

  private final WatchGlobs watch;
  private final Set<Path> otherNames = ConcurrentHashMap.newKeySet();
  private final Map<Path, Path> formerFolders = new ConcurrentHashMap<>();

  /** These plain hashes never leave memory. */
  private final Map<String, String> keyedByPlain =
      Collections.synchronizedMap(
          new LinkedHashMap<>(16, 0.75f, /* accessOrder= */ true) {
            @Override
            protected boolean removeEldestEntry(Map.Entry<String, String> eldest) {
              return size() > MOST_CONTENTS;
            }
          });

  Secrets(WatchGlobs watch) {
    this.watch = watch;
  }

  boolean isNamedLikeOne(String path) {
    return watch.matches(path);
  }

  /** Whether a secret came to this real path by a copy, a link or a move. */
  boolean cameTo(Path real) {
    return otherNames.contains(real)
        || (!formerFolders.isEmpty() && cameInFolder(real, MOST_MOVES));
  }

  void named(Path real) {
    otherNames.add(real);
  }

  void folderMoved(Path from, Path to) {
    formerFolders.put(to, from);
  }

  void hashed(String plain, String keyed) {
    keyedByPlain.put(plain, keyed);
  }

  /** The keyed hash if a secret had this content, or else the plain one. */
  String loggable(String plain) {
    return keyedByPlain.getOrDefault(plain, plain);
  }

  private boolean cameInFolder(Path path, int movesLeft) {
    for (Path folder = path.getParent();
        folder != null && movesLeft > 0;
        folder = folder.getParent()) {
      Path former = formerFolders.get(folder);
      if (former != null) {
        Path old = former.resolve(folder.relativize(path));
        return watch.matches(Posix.text(old))
            || otherNames.contains(old)
            || cameInFolder(old, movesLeft - 1);
      }
    }
    return false;
  }
}
