package dev.runtrail.capture.workspace;

import dev.runtrail.capture.file.Posix;
import dev.runtrail.capture.workspace.Suspects.Hint;
import dev.runtrail.capture.workspace.Suspects.Suspect;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The paths that the {@link Tracker} has yet to check, and their order. Callers hold its lock. */
final class Agenda implements Inotify.Listener {
  private final Tree tree;
  private final Coverage coverage;
  private final List<String> roots;

  /** Folders, rules and watched files, on which the rest and the next request depend. */
  private final Suspects urgent = new Suspects();

  private final Suspects files = new Suspects();
  private final Set<String> lostRoots = new HashSet<>();
  private final List<Suspect> deferred = new ArrayList<>();

  Agenda(Tree tree, Coverage coverage, List<String> roots) {
    this.tree = tree;
    this.coverage = coverage;
    this.roots = roots;
  }

  long bytes() {
    return urgent.bytes() + files.bytes();
  }

  /** An urgent path, or else a file last heard of by {@code latestNanos}, if there is one. */
  @Nullable Suspect poll(long latestNanos) {
    Suspect next = urgent.poll(System.nanoTime());
    return next == null ? files.poll(latestNanos) : next;
  }

  void add(String path, boolean isFolder, Hint hint) {
    boolean isUrgent = isFolder || path.endsWith("/" + Ignores.FILE) || coverage.isWatched(path);
    if (isUrgent) {
      urgent.add(path, hint);
    } else if (coverage.covers(path, tree)) {
      files.add(path, hint);
    } else {
      tree.put(path, null);
    }
  }

  void addFolder(String folder, Hint hint) {
    urgent.add(folder, hint);
  }

  /** It comes up again with {@link #addDeferred}. */
  void defer(Suspect suspect) {
    deferred.add(suspect);
  }

  void addDeferred() {
    deferred.forEach(
        suspect -> add(suspect.path(), tree.hasFolder(suspect.path()), suspect.hint()));
    deferred.clear();
  }

  /** Nothing above a root is watched, so only a look tells that it has been made anew. */
  void addRootsThatAreBack() {
    lostRoots.removeIf(this::resume);
  }

  @Override
  public void changed(String path, boolean isFolder, boolean wasWritten) {
    add(path, isFolder, wasWritten ? Hint.WRITTEN : Hint.NOTICED);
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

  private boolean resume(String root) {
    if (Posix.status(RawPaths.path(root)) == null) {
      return false;
    }
    tree.expect(root);
    tree.listed(root, Listing.EMPTY, List.of());
    urgent.add(root, Hint.SCANNED);
    return true;
  }
}
