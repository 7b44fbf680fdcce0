package dev.runtrail.cli;

import dev.runtrail.capture.Home;
import dev.runtrail.log.LogFile;
import dev.runtrail.verify.RunTree.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The {@code --dir} option, and the runs in that folder. */
final class LogFolder {
  @Option(
      names = "--dir",
      paramLabel = "DIR",
      scope = ScopeType.INHERIT,
      description = "The folder of logs (default: RUNTRAIL_AUDIT_DIR, else ~/.runtrail/audit).")
  private @Nullable String dir;

  /** What to call a log: its run id, or its file's name if that holds none. */
  static String nameOf(Path log) {
    String name = String.valueOf(log.getFileName());
    return Objects.requireNonNullElse(LogFile.runIdOf(name), name);
  }

  /** The end of a run's id, which will do as a RUN. */
  static String shortName(String runId) {
    return runId.substring(runId.lastIndexOf('-') + 1);
  }

  Path path() {
    if ("".equals(dir)) {
      throw new Failure("--dir needs a value");
    }
    return Path.of(Home.logDir(dir)).toAbsolutePath();
  }

  /** Newest first: a run id begins with its time, which no copy or touch changes. */
  List<Path> logs() throws IOException {
    return logsIn(path());
  }

  static List<Path> logsIn(Path folder) throws IOException {
    if (Files.notExists(folder)) {
      return List.of();
    }
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .filter(file -> LogFile.runIdOf(file.getFileName().toString()) != null)
          .sorted(Comparator.reverseOrder())
          .toList();
    }
  }

  List<Path> atLeastOneLog() throws IOException {
    List<Path> logs = logs();
    if (logs.isEmpty()) {
      throw new Failure("no runs in " + path());
    }
    return logs;
  }

  /** The log that was begun last, also if it is a child's. */
  Path newest() throws IOException {
    return atLeastOneLog().get(0);
  }

  /** A file's path, a run id or a unique part of one; null is the top of the newest run's tree. */
  Path find(@Nullable String run) throws IOException {
    if (run == null) {
      return topOfNewest();
    } else if (run.isBlank()) {
      throw new Failure("RUN is empty");
    }
    Path file = Path.of(Home.expand(run));
    if (run.contains("/") || Files.isRegularFile(file)) {
      return file;
    }
    String part = run.strip().toLowerCase(Locale.ROOT);
    List<Path> matches = logs().stream().filter(log -> isNamedBy(log, part)).toList();
    if (matches.size() > 1) {
      throw new Failure(
          "'%s' matches %s runs, such as %s and %s"
              .formatted(run, matches.size(), nameOf(matches.get(0)), nameOf(matches.get(1))));
    } else if (matches.isEmpty() && !Files.exists(file)) {
      throw new Failure("no run matches '" + run + "' in " + path());
    }
    return matches.isEmpty() ? file : matches.get(0);
  }

  /**
   * Children begin after the program that the user started. A nested {@code run} is a top of its
   * own. A parent is older than its child, so one pass meets every ancestor, and no forged cycle.
   */
  private Path topOfNewest() throws IOException {
    List<Path> logs = atLeastOneLog();
    Run top = Run.of(logs.get(0));
    for (Path log : logs) {
      if (nameOf(log).equals(top.parent())) {
        Run parent = Run.of(log);
        if (parent.start() != null && Objects.equals(parent.launch(), top.launch())) {
          top = parent;
        }
      }
    }
    return top.log();
  }

  private static boolean isNamedBy(Path log, String part) {
    boolean fromFileName = part.startsWith("run-") || part.endsWith(".jsonl");
    String name = fromFileName ? log.getFileName().toString() : nameOf(log);
    return name.toLowerCase(Locale.ROOT).contains(part);
  }
}
