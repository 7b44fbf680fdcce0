package dev.runtrail.capture.workspace;

import static dev.runtrail.log.Act.Kind.SEND;

import dev.runtrail.capture.GapReason;
import dev.runtrail.capture.Recorder;
import dev.runtrail.capture.file.DiskPaths;
import dev.runtrail.capture.file.FileTree;
import dev.runtrail.capture.file.Places;
import dev.runtrail.capture.file.Posix;
import dev.runtrail.capture.file.QuietReader;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Learns the files that {@code send} rules restrict, where the {@link Tracker} does not look. Only
 * a child may have read them, so each place that a rule names is looked over again and again.
 */
final class RestrictedFiles {
  private static final int MOST_ENTRIES = 100_000;

  private final Recorder recorder;
  private final QuietReader reader;
  private final Path workspace;
  private final Map<Path, Long> stamps = new HashMap<>();

  RestrictedFiles(Recorder recorder, QuietReader reader, Path workspace) {
    this.recorder = recorder;
    this.reader = reader;
    this.workspace = workspace;
  }

  synchronized void learn(boolean isWorkspaceKnown) {
    Set<String> roots = new HashSet<>(recorder.guard().roots(SEND));
    // A glob such as **/*.pem names no place.
    if (roots.remove("/")) {
      roots.add(DiskPaths.text(workspace));
    }
    Deque<Path> waiting = new ArrayDeque<>();
    roots.forEach(root -> waiting.add(DiskPaths.of(root)));
    for (int met = 0; !waiting.isEmpty(); met++) {
      if (met + waiting.size() > MOST_ENTRIES) {
        recorder.gap(GapReason.LIMIT_REACHED, "send rules cover too many files to know them all");
        recorder.contents().missRestricted();
        return;
      }
      Path path = waiting.remove();
      Path real = Places.resolve(path);
      BasicFileAttributes status = Posix.status(real);
      boolean isLinked = !real.equals(path);
      if (status == null
          || Places.isOfKernel(DiskPaths.text(real) + "/")
          || (isWorkspaceKnown && !isLinked && path.startsWith(workspace))) {
        continue;
      }
      if (!status.isDirectory()) {
        learnIfChanged(path, Known.stampOf(status));
      } else if (!leadsBack(path, real)
          && recorder.guard().judgesUnder(SEND, DiskPaths.text(path))) {
        FileTree.list(path, waiting);
      }
    }
  }

  private void learnIfChanged(Path file, long stamp) {
    if (reader.isRestricted(DiskPaths.text(file))
        && !Objects.equals(stamps.put(file, stamp), stamp)) {
      reader.learn(file);
    }
  }

  /** Whether it is a link to a folder that the path has passed already. */
  private static boolean leadsBack(Path folder, Path real) {
    for (Path above = folder.getParent();
        above != null && !real.equals(folder);
        above = above.getParent()) {
      if (Places.resolve(above).equals(real)) {
        return true;
      }
    }
    return false;
  }
}
