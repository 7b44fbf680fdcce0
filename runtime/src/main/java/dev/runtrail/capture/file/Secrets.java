package dev.runtrail.capture.file;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.runtrail.log.Recent;
import dev.runtrail.log.WatchGlobs;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Follows the watched files to their other names and copies, whose hashes must be keyed too. */
final class Secrets {
  private static final int MOST_CONTENTS = 4096;

  /** So many names outlast their files: an editor may delete a file and then write it anew. */
  private static final int RECENT_NAMES = 4096;

  private static final List<String> DRAFT_MARKS = List.of(".tmp", ".temp", ".new", ".part", "~");

  private final WatchGlobs watch;

  /** Each with the count of names at the time that it was given. */
  private final Map<Path, Long> otherNames = new ConcurrentHashMap<>();

  private long namesGiven;
  private long nextSweep = RECENT_NAMES;

  /** These plain hashes never leave memory. */
  private final Map<String, String> keyedByPlain =
      Collections.synchronizedMap(new Recent<>(MOST_CONTENTS));

  Secrets(WatchGlobs watch) {
    this.watch = watch;
  }

  boolean isNamedLikeOne(String path) {
    return watch.matches(path);
  }

  /**
   * Whether the path is a watched one with a draft's mark, and perhaps a random number around that.
   * An atomic save closes its draft, which logs the hash, before it renames it.
   */
  boolean isNamedLikeADraftOfOne(String path) {
    for (String mark : DRAFT_MARKS) {
      int at = path.lastIndexOf(mark);
      if (at >= 0 && numberBefore(path, path.length()) <= at + mark.length()) {
        for (int end = numberBefore(path, at); end <= at; end++) {
          if (!Character.isLetter(path.charAt(end)) && watch.matches(path.substring(0, end))) {
            return true;
          }
        }
      }
    }
    return false;
  }

  /** Whether a secret came to this real path by a copy, a link or a move. */
  boolean cameTo(Path real) {
    return otherNames.containsKey(real);
  }

  synchronized void named(Path real) {
    otherNames.put(real, ++namesGiven);
    if (namesGiven == nextSweep) {
      otherNames
          .entrySet()
          .removeIf(
              name ->
                  namesGiven - name.getValue() >= RECENT_NAMES
                      && Posix.status(name.getKey()) == null);
      nextSweep += otherNames.size();
    }
  }

  /** A glob on a file's own name still matches; one on its path may no longer. */
  void folderMoved(Path from, Path to) {
    for (Path name : List.copyOf(otherNames.keySet())) {
      if (name.startsWith(from)) {
        named(to.resolve(from.relativize(name)));
        otherNames.remove(name);
      }
    }
    if (watch.mayMatchPathsIn(DiskPaths.text(from))) {
      follow(from, to);
    }
  }

  void hashed(String plain, String keyed) {
    keyedByPlain.put(plain, keyed);
  }

  /** The keyed hash if a secret had this content, or else the plain one. */
  String loggable(String plain) {
    return keyedByPlain.getOrDefault(plain, plain);
  }

  /** Where the hex digits and separators that reach up to {@code end} begin. */
  private static int numberBefore(String path, int end) {
    int start = end;
    while (start > 0 && "0123456789abcdef._-".indexOf(path.charAt(start - 1)) >= 0) {
      start--;
    }
    return start;
  }

  private void follow(Path old, Path now) {
    if (!Files.isDirectory(now, NOFOLLOW_LINKS)) {
      if (watch.matches(DiskPaths.text(old)) && !watch.matches(DiskPaths.text(now))) {
        named(now);
      }
      return;
    }
    try (DirectoryStream<Path> children = Files.newDirectoryStream(now)) {
      for (Path child : children) {
        follow(old.resolve(now.relativize(child)), child);
      }
    } catch (IOException e) {
      // A folder that this user cannot list keeps its files to itself.
    }
  }
}
