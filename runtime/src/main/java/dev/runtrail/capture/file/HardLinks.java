package dev.runtrail.capture.file;

import static java.util.Objects.requireNonNull;

import dev.runtrail.capture.Members;
import dev.runtrail.capture.guard.Guard;
import dev.runtrail.log.Act;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds a file's other names. The kernel only counts them, so the folders that the policy speaks of
 * are searched, when a file with several names is first met.
 */
final class HardLinks {
  /** Stands for a name that was not found, which only a rule on every path can match. */
  private static final String ELSEWHERE = "/(another hard link)";

  private static final long MOST_PER_ROOT = 200_000;

  /** Reaches {@code ~/.ssh/id_rsa} and {@code ~/.config/gh/hosts.yml}. */
  private static final int HOME_DEPTH = 3;

  /** The names that were found while the file had so many. */
  private record Found(int count, Set<Path> names) {}

  private final Guard guard;
  private final Path workspace;
  private final Map<Object, Found> byFile = new HashMap<>();
  private final Map<Long, Long> searchSecondByDevice = new HashMap<>();

  HardLinks(Guard guard, Path workspace) {
    this.guard = guard;
    this.workspace = workspace;
  }

  /** A write through any name changes them all, so there a name that was not found counts too. */
  List<String> otherNames(Act.Kind kind, Path real) {
    BasicFileAttributes status = Posix.status(real);
    if (status == null || !status.isRegularFile() || count(status) < 2) {
      return List.of();
    }
    Set<Path> names = names(real, status);
    List<String> others = new ArrayList<>();
    for (Path name : names) {
      if (!name.equals(real)) {
        others.add(DiskPaths.text(name));
      }
    }
    if (kind == Act.Kind.WRITE && names.size() < count(status)) {
      others.add(ELSEWHERE);
    }
    return others;
  }

  /** Spares a search for each link that the host makes itself. */
  synchronized void aboutToAdd(Path existing, Path link) {
    BasicFileAttributes status = guard.isOn() ? Posix.status(existing) : null;
    if (status != null && status.isRegularFile()) {
      Found before = count(status) == 1 ? new Found(1, Set.of(existing)) : current(status);
      if (before.count > 0) {
        Set<Path> names = new HashSet<>(before.names);
        names.add(link);
        byFile.put(status.fileKey(), new Found(before.count + 1, names));
      }
    }
  }

  private synchronized Set<Path> names(Path real, BasicFileAttributes status) {
    if (current(status).count == 0 && (byFile.remove(status.fileKey()) != null || isNew(status))) {
      search(device(status));
    }
    note(real, status, byFile);
    return Set.copyOf(requireNonNull(byFile.get(status.fileKey())).names);
  }

  /** Making a link sets the change time, so the last search saw all that is older. */
  private boolean isNew(BasicFileAttributes status) {
    Long searched = searchSecondByDevice.get(device(status));
    return searched == null || Members.get(status, "st_ctime_sec", Long.class) >= searched - 1;
  }

  /** Has a count of 0 if the file has gained, lost or changed a name since it was found. */
  private Found current(BasicFileAttributes status) {
    Found found = byFile.get(status.fileKey());
    boolean holds = found != null && found.count == count(status);
    for (Path name : found == null ? Set.<Path>of() : found.names) {
      BasicFileAttributes now = Posix.status(name);
      holds &= now != null && now.fileKey().equals(status.fileKey());
    }
    return holds && found != null ? found : new Found(0, Set.of());
  }

  private void search(long device) {
    searchSecondByDevice.put(device, System.currentTimeMillis() / 1000);
    Map<Object, Found> found = new HashMap<>();
    Set<String> roots = new HashSet<>(guard.roots(Act.Kind.READ));
    roots.addAll(guard.roots(Act.Kind.WRITE));
    if (roots.remove("/")) {
      search(Places.resolve(DiskPaths.ofOption("~")), HOME_DEPTH, device, found);
    }
    roots.add(DiskPaths.text(workspace));
    for (String root : roots) {
      search(Places.resolve(DiskPaths.of(root)), Integer.MAX_VALUE, device, found);
    }
    byFile.putAll(found);
  }

  /** No link crosses devices, which keeps the search out of {@code /proc} and network mounts. */
  private static void search(Path root, int depth, long device, Map<Object, Found> found) {
    long[] met = {0};
    FileTree.walk(
        root,
        (path, status) -> {
          note(path, status, found);
          return ++met[0] < MOST_PER_ROOT
              && device(status) == device
              && path.getNameCount() - root.getNameCount() < depth;
        });
  }

  private static void note(Path path, BasicFileAttributes status, Map<Object, Found> found) {
    if (status.isRegularFile() && count(status) > 1) {
      found
          .computeIfAbsent(status.fileKey(), key -> new Found(count(status), new HashSet<>()))
          .names
          .add(path);
    }
  }

  private static long device(BasicFileAttributes status) {
    return Members.get(status, "st_dev", Long.class);
  }

  private static int count(BasicFileAttributes status) {
    return Members.get(status, "st_nlink", Integer.class);
  }
}
