package dev.runtrail.capture.workspace;

import dev.runtrail.capture.Recorder;
import dev.runtrail.capture.file.DiskPaths;
import dev.runtrail.capture.file.Posix;
import dev.runtrail.capture.file.QuietReader;
import dev.runtrail.capture.workspace.Suspects.Hint;
import dev.runtrail.log.WorkspaceChange;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import org.jspecify.annotations.Nullable;

/** Compares a file with what is known of it, and records the difference. */
final class Comparer {
  private final Recorder recorder;
  private final QuietReader reader;
  private final Tree tree;
  private final Coverage coverage;
  private final BusyPaths busy;

  Comparer(Recorder recorder, QuietReader reader, Tree tree, Coverage coverage, BusyPaths busy) {
    this.recorder = recorder;
    this.reader = reader;
    this.tree = tree;
    this.coverage = coverage;
    this.busy = busy;
  }

  /** False if the host is changing the file too, so that it has to be compared again later. */
  boolean compare(String file, Hint hint) {
    Known before = tree.get(file);
    if (busy.covers(file)) {
      return false;
    } else if (before == null) {
      return true;
    } else if (!coverage.covers(file, tree)) {
      tree.put(file, null);
      return true;
    }
    Path path = RawPaths.path(file);
    BasicFileAttributes status = Posix.status(path);
    long stamp = Known.stampOf(status);
    // Timestamps are coarse and can be set back, so a notice outweighs an equal stamp.
    boolean noticed =
        before.hash() == Known.ONLY_LISTED
            ? hint == Hint.WRITTEN
            : hint != Hint.SCANNED && before.isHashed();
    if ((stamp == before.stamp() && !noticed) || (status != null && coverage.isOwnOutput(status))) {
      return true;
    }
    QuietReader.Digest digest = stamp == 0 ? null : reader.digest(path);
    return conclude(
        file,
        before,
        digest == null ? Known.ABSENT : Known.recorded(status, digest.hash()),
        digest);
  }

  /** Records the files that went with a folder that had none below it. */
  void folderGone(String folder) {
    for (String file : tree.children(folder)) {
      Known before = tree.get(file);
      if (before != null && before.exists() && coverage.covers(file, tree)) {
        conclude(file, before, Known.ABSENT, null);
      }
    }
    tree.remove(folder);
  }

  private boolean conclude(
      String file, Known before, Known after, QuietReader.@Nullable Digest digest) {
    synchronized (tree) {
      if (busy.covers(file) || !before.equals(tree.get(file))) {
        return false;
      }
      tree.put(file, after.covered());
    }
    String path = DiskPaths.text(RawPaths.path(file));
    if (digest == null && before.exists()) {
      recorder.record(new WorkspaceChange(path, WorkspaceChange.DELETED, null, null));
    } else if (digest != null && !after.hasSameContentAs(before)) {
      String change = before.exists() ? WorkspaceChange.MODIFIED : WorkspaceChange.CREATED;
      String linkTo = recorder.store() == null ? null : linkTo(RawPaths.path(file));
      recorder.record(
          new WorkspaceChange(path, change, digest.hash(), digest.unhashed(), linkTo),
          digest.payloads());
    }
    return true;
  }

  private static @Nullable String linkTo(Path path) {
    try {
      return DiskPaths.text(path.resolveSibling(Files.readSymbolicLink(path)).normalize());
    } catch (IOException noLink) {
      return null;
    }
  }
}
