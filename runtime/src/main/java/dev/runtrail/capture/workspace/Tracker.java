package dev.runtrail.capture.workspace;

import dev.runtrail.capture.GapReason;
import dev.runtrail.capture.Recorder;
import dev.runtrail.capture.file.Posix;
import dev.runtrail.capture.file.QuietReader;
import dev.runtrail.capture.workspace.Suspects.Hint;
import dev.runtrail.capture.workspace.Suspects.Suspect;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Lists the workspace once, and from then on looks only where the kernel says that something
 * happened. The work comes in small steps, so that whoever does it can stop in time.
 */
final class Tracker implements Inotify.Listener {
  final Tree tree = new Tree();

  private final Recorder recorder;
  private final QuietReader reader;
  private final Coverage coverage;
  private final Comparer comparer;
  private final BusyPaths busy;
  private final List<String> roots;
  private final long room;
  private final Deque<String> unlisted = new ArrayDeque<>();
  private final Deque<String> unlistedAndIgnored = new ArrayDeque<>();

  /** Folders, rules and watched files, on which the rest and the next request depend. */
  private final Suspects urgent = new Suspects();

  private final Suspects files = new Suspects();
  private final Set<String> lostRoots = new HashSet<>();
  private final List<Suspect> deferred = new ArrayList<>();
  private @Nullable Inotify inotify = Inotify.open();
  private boolean missesNotices;
  private boolean stopped;

  Tracker(
      Recorder recorder,
      QuietReader reader,
      Coverage coverage,
      BusyPaths busy,
      List<String> roots,
      long room) {
    this.recorder = recorder;
    this.reader = reader;
    this.coverage = coverage;
    this.comparer = new Comparer(recorder, reader, tree, coverage, busy);
    this.busy = busy;
    this.roots = roots;
    this.room = room;
    roots.forEach(tree::expect);
    unlisted.addAll(roots);
  }

  /** Lists one more folder, nearest first and ignored ones last. False if none is left. */
  synchronized boolean listNext() {
    String folder = unlisted.isEmpty() ? unlistedAndIgnored.poll() : unlisted.poll();
    if (folder == null) {
      return false;
    }
    // A quarter of the room is kept for the changes.
    Entries entries = watchAndRead(folder, tree.bytes() > room - room / 4 ? 0 : room);
    if (entries != null) {
      if (entries.files().containsKey(Ignores.FILE)) {
        coverage.readRules(folder, true);
      }
      for (String name : entries.files().keySet()) {
        learnIfWatched(folder + "/" + name);
      }
      tree.listed(folder, new Listing(entries.files()), entries.folders());
      for (String below : entries.folders()) {
        if (coverage.enters(below)) {
          (coverage.isIgnored(below) ? unlistedAndIgnored : unlisted).add(below);
        }
      }
    }
    return true;
  }

  /** Gives up the folders that are not listed yet. */
  synchronized void listNoMore() {
    if (!unlisted.isEmpty() || !unlistedAndIgnored.isEmpty()) {
      gap("the workspace is too large: changes and watch files in some folders are not seen");
    }
    unlisted.clear();
    unlistedAndIgnored.clear();
  }

  synchronized void collectNotices() {
    deferred.forEach(
        suspect -> suspect(suspect.path(), tree.hasFolder(suspect.path()), suspect.hint()));
    deferred.clear();
    if (inotify != null) {
      inotify.drain(this);
    }
    lostRoots.removeIf(this::resume);
  }

  /**
   * Checks an urgent path, or else a file last heard of by {@code latestNanos}, if there is one.
   */
  synchronized boolean checkNext(long latestNanos) {
    if (!stopped && tree.bytes() + urgent.bytes() + files.bytes() > room) {
      stop();
    }
    Suspect next = urgent.poll(System.nanoTime());
    next = next == null ? files.poll(latestNanos) : next;
    if (next == null || stopped) {
      return false;
    }
    if (!check(next.path(), next.hint())) {
      deferred.add(next);
    }
    return true;
  }

  /** Records a change that has not been looked at yet, before the host writes over it. */
  void checkBeforeOverwriting(String file) {
    Known known = tree.get(file);
    if (known != null && known.stamp() != Known.stampOf(Posix.status(RawPaths.path(file)))) {
      synchronized (this) {
        comparer.compare(file, Hint.SCANNED);
      }
    }
  }

  synchronized void scanIfNoticesAreMissing() {
    if (missesNotices) {
      overflowed();
    }
  }

  @Override
  public void changed(String path, boolean isFolder, boolean wasWritten) {
    suspect(path, isFolder, wasWritten ? Hint.WRITTEN : Hint.NOTICED);
  }

  @Override
  public void lost(String folder) {
    if (roots.contains(folder)) {
      lostRoots.add(folder);
      urgent.add(folder, Hint.SCANNED);
    }
  }

  @Override
  public void overflowed() {
    roots.forEach(root -> urgent.add(root, Hint.SCANNED));
  }

  /** Nothing above a root is watched, so only a look tells that it has been made anew. */
  private boolean resume(String root) {
    if (!stopped && Posix.status(RawPaths.path(root)) != null) {
      tree.expect(root);
      tree.listed(root, Listing.EMPTY, List.of());
      urgent.add(root, Hint.SCANNED);
      return true;
    }
    return false;
  }

  private void suspect(String path, boolean isFolder, Hint hint) {
    boolean isUrgent = isFolder || path.endsWith("/" + Ignores.FILE) || coverage.isWatched(path);
    if (isUrgent) {
      urgent.add(path, hint);
    } else if (coverage.covers(path, tree)) {
      files.add(path, hint);
    } else {
      tree.put(path, null);
    }
  }

  private boolean check(String path, Hint hint) {
    BasicFileAttributes status = Posix.status(RawPaths.path(path));
    boolean isFolder = status != null && status.isDirectory();
    if (busy.covers(path)) {
      return false;
    } else if (!isFolder && tree.hasFolder(path)) {
      comparer.folderGone(tree.leafOf(path));
      if (tree.hasFolder(path)) {
        urgent.add(path, hint);
        return true;
      }
    } else if (isFolder && coverage.enters(path)) {
      scan(path);
    }
    if (path.endsWith("/" + Ignores.FILE)) {
      readRules(RawPaths.parent(path));
    }
    learnIfWatched(path);
    return path.isEmpty() || comparer.compare(path, hint);
  }

  private void scan(String folder) {
    if (!tree.enter(folder)) {
      if (tree.hasFolder(folder) && !unlisted.contains(folder)) {
        unlisted.add(folder);
      }
      return;
    }
    Entries entries = watchAndRead(folder, room);
    if (entries == null) {
      return;
    }
    if (entries.files().containsKey(Ignores.FILE)) {
      readRules(folder);
    }
    Set<String> gone = tree.children(folder);
    for (String below : entries.folders()) {
      gone.remove(below);
      suspect(below, true, Hint.SCANNED);
    }
    entries
        .files()
        .forEach(
            (name, stamp) -> {
              String file = folder + "/" + name;
              gone.remove(file);
              Known known = tree.get(file);
              if (known != null && known.stamp() != stamp) {
                suspect(file, false, Hint.SCANNED);
              }
            });
    gone.forEach(path -> suspect(path, tree.hasFolder(path), Hint.SCANNED));
  }

  /** The watch comes first, so that no change falls between the two. */
  private @Nullable Entries watchAndRead(String folder, long roomForEntries) {
    boolean watched = roomForEntries > 0 && inotify != null && inotify.watch(folder);
    try {
      Entries entries = Entries.of(folder, roomForEntries);
      if (entries != null && !watched && !missesNotices) {
        missesNotices = true;
        gap("some workspace folders cannot be watched, and are only compared when the run ends");
      }
      return entries;
    } catch (Entries.TooManyException e) {
      unlisted.add(folder);
      listNoMore();
      return null;
    }
  }

  /** Files that a dropped rule was hiding come to light. */
  private void readRules(String folder) {
    if (coverage.readRules(folder, false)) {
      urgent.add(folder, Hint.SCANNED);
    }
  }

  private void learnIfWatched(String file) {
    if (coverage.isWatched(file)) {
      reader.learn(RawPaths.path(file));
    }
  }

  synchronized void stop() {
    gap("too many workspace files changed: later changes are not seen");
    stopped = true;
    roots.forEach(tree::remove);
    if (inotify != null) {
      inotify.close();
      inotify = null;
    }
  }

  private void gap(String detail) {
    recorder.gap(GapReason.LIMIT_REACHED, detail);
  }
}
