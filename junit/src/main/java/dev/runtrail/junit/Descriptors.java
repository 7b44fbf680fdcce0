package dev.runtrail.junit;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.attribute.PosixFilePermission.OWNER_WRITE;
import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * The files and connections that this JVM holds when a test begins. Using them gives no record, and
 * those that are older than the agent have none at all, so the kernel is asked.
 */
final class Descriptors {
  private static final List<String> STANDARD = List.of("0", "1", "2");

  private final Map<Path, String> stamps = new HashMap<>();
  private final Map<Path, Path> open = of(ProcessHandle.current());

  Descriptors() {
    open.forEach(
        (descriptor, target) -> {
          if (isWritable(descriptor) && Files.isRegularFile(target) && !isOfTheJvm(target)) {
            stamps.put(target, stamp(target));
          }
        });
    STANDARD.forEach(number -> stamps.remove(open.get(pathOf(ProcessHandle.current(), number))));
  }

  /** The files that were open for writing, and have changed since. */
  List<Path> changedFiles() {
    return stamps.keySet().stream()
        .filter(file -> !stamp(file).equals(stamps.get(file)))
        .sorted()
        .toList();
  }

  /** What each descriptor leads to, such as {@code socket:[4711]}. */
  Set<String> links() {
    return links(open);
  }

  static Set<String> linksOf(ProcessHandle process) {
    return links(of(process));
  }

  private static Map<Path, Path> of(ProcessHandle process) {
    Map<Path, Path> targets = new HashMap<>();
    String[] numbers = pathOf(process, "").toFile().list();
    for (String number : Objects.requireNonNullElse(numbers, new String[0])) {
      Path descriptor = pathOf(process, number);
      try {
        targets.put(descriptor, Files.readSymbolicLink(descriptor));
      } catch (IOException e) {
        // It has been closed.
      }
    }
    return targets;
  }

  private static Path pathOf(ProcessHandle process, String number) {
    return Path.of("/proc/" + process.pid() + "/fd", number);
  }

  private static Set<String> links(Map<Path, Path> open) {
    return open.values().stream().map(Path::toString).collect(toSet());
  }

  private static boolean isWritable(Path descriptor) {
    try {
      return Files.getPosixFilePermissions(descriptor, NOFOLLOW_LINKS).contains(OWNER_WRITE);
    } catch (IOException closed) {
      return false;
    }
  }

  private static boolean isOfTheJvm(Path file) {
    return file.toString().startsWith("/tmp/hsperfdata_");
  }

  private static String stamp(Path file) {
    try {
      return Files.size(file) + " " + Files.getLastModifiedTime(file);
    } catch (IOException gone) {
      return "";
    }
  }
}
