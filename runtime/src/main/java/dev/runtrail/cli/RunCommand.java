package dev.runtrail.cli;

import dev.runtrail.capture.Options;
import dev.runtrail.log.Glob;
import dev.runtrail.log.HashKey;
import dev.runtrail.log.PrivateFiles;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "run",
    showEndOfOptionsDelimiterInUsageHelp = true,
    description = "Records every JVM that COMMAND starts, and exits with its code.")
final class RunCommand implements Callable<Integer> {
  private static final int CANNOT_START = 127;

  @Mixin private LogFolder folder = new LogFolder();

  @Option(
      names = "--workspace",
      paramLabel = "DIR",
      description = "The project that COMMAND works on (default: the working directory).")
  private String workspace = ".";

  @Option(
      names = "--watch",
      paramLabel = "GLOB",
      description = "More files that hold secrets, whose hashes are keyed. Repeatable.")
  private List<String> watch = new ArrayList<>();

  @Option(
      names = "--hash-key",
      paramLabel = "FILE",
      description = "The key for keyed hashes, or none (default: hash.key beside the logs).")
  private @Nullable String hashKey;

  @Option(
      names = "--on-error",
      paramLabel = "MODE",
      description = "When a log cannot be written: fail new operations (default), or continue.")
  private @Nullable String onError;

  @Parameters(paramLabel = "COMMAND", arity = "1..*", description = "A program and its arguments.")
  private List<String> command = new ArrayList<>();

  private final Output output;

  RunCommand(Output output) {
    this.output = output;
  }

  @Override
  public Integer call()
      throws IOException, InterruptedException, ReflectiveOperationException, URISyntaxException {
    String launch = UUID.randomUUID().toString();
    Options options = options(launch);
    Path jar = Path.of(Main.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    String toolOptions = ToolOptions.withAgent(System.getenv(ToolOptions.VARIABLE), jar, options);
    if ((command + toolOptions).contains("\uFFFD")) {
      // The JVM has already lost the bytes, and the command would get question marks.
      throw new Failure("an argument is not text in this locale (try LC_ALL=C.UTF-8)");
    }
    prepareFolder(options);

    ProcessBuilder process = new ProcessBuilder(command).inheritIO();
    process.environment().put(ToolOptions.VARIABLE, toolOptions);
    Set<Path> earlier = Set.copyOf(folder.logs());
    int exitCode;
    try {
      exitCode = SignalRelay.run(process);
    } catch (IOException e) {
      output.notice(Failure.describe(e));
      return CANNOT_START;
    }
    summarize(earlier, launch);
    return exitCode;
  }

  /** Paths are absolute because children change folder. */
  private Options options(String launch) throws IOException {
    if (watch.contains("") || workspace.isEmpty() || "".equals(hashKey)) {
      throw new Failure("--workspace, --watch and --hash-key each need a value");
    }
    watch.forEach(Glob::new); // Refuses a malformed one.
    Path project = absolute(workspace);
    if (!Files.isDirectory(project)) {
      throw new Failure("the workspace " + project + " is not a folder");
    }
    boolean namesFile = hashKey != null && !hashKey.equalsIgnoreCase(Options.NO_KEY);
    String key = namesFile ? absolute(Objects.requireNonNull(hashKey)).toString() : hashKey;
    return new Options(
        folder.path().toString(), project.toRealPath().toString(), watch, key, onError, launch, null, null);
  }

  /** Finds now what would otherwise stop each JVM, perhaps far into the command. */
  private void prepareFolder(Options options) throws IOException {
    Path dir = folder.path();
    try {
      PrivateFiles.createFolder(dir);
      if (!Files.isWritable(dir)) {
        throw new AccessDeniedException(dir.toString());
      }
    } catch (IOException e) {
      throw new Failure("cannot write logs in " + dir + ": " + Failure.describe(e));
    }
    if (!Options.NO_KEY.equals(options.hashKey())) {
      HashKey.load(dir.resolve(Objects.requireNonNullElse(options.hashKey(), HashKey.FILE_NAME)));
    }
  }

  private void summarize(Set<Path> earlier, String launch) {
    try {
      List<CheckedLog> logs =
          folder.logs().stream()
              .filter(log -> !earlier.contains(log))
              .sorted()
              .map(CheckedLog::new)
              .filter(log -> log.isFromLaunch(launch))
              .toList();
      for (CheckedLog log : logs) {
        String gaps = log.hasGaps() ? "; it has gaps, which its report lists" : "";
        output.errorLine("runtrail: " + log.verdictLine() + gaps);
      }
      if (logs.isEmpty()) {
        output.notice("no JVM was recorded in " + folder.path());
      }
    } catch (IOException e) {
      output.notice(Failure.describe(e));
    }
  }

  private static Path absolute(String path) {
    return Path.of(Options.expandHome(path)).toAbsolutePath();
  }
}
