package dev.runtrail.cli;

import dev.runtrail.capture.Options;
import dev.runtrail.log.Entropy;
import dev.runtrail.log.Glob;
import dev.runtrail.log.HashKey;
import dev.runtrail.log.PrivateFiles;
import dev.runtrail.witness.HeldRun;
import dev.runtrail.witness.RunWitness;
import java.io.IOException;
import java.net.URISyntaxException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.SocketChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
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
  private static final int LAUNCH_DIGITS = 32;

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

  @Option(
      names = "--witness",
      paramLabel = "SOCKET",
      description = "A runtrail witness that every JVM must reach, besides run itself.")
  private @Nullable String witness;

  @Parameters(paramLabel = "COMMAND", arity = "1..*", description = "A program and its arguments.")
  private List<String> command = new ArrayList<>();

  private final Output output;

  RunCommand(Output output) {
    this.output = output;
  }

  @Override
  public Integer call()
      throws IOException, InterruptedException, ReflectiveOperationException, URISyntaxException {
    String launch = Entropy.hex(LAUNCH_DIGITS);
    Options checked = options(launch, null);
    if ((command + toolOptions(checked)).contains("\uFFFD")) {
      // The JVM has already lost the bytes, and the command would get question marks.
      throw new Failure("an argument is not text in this locale (try LC_ALL=C.UTF-8)");
    }
    prepareFolder(checked);
    requireListener(checked.witness());

    Set<Path> earlier = Set.copyOf(folder.logs());
    RunWitness own = ownWitness(earlier);
    ProcessBuilder process = new ProcessBuilder(command).inheritIO();
    Map<Path, HeldRun> received;
    int exitCode;
    try {
      Options options = own == null ? checked : options(launch, own.socket().toString());
      process.environment().put(ToolOptions.VARIABLE, toolOptions(options));
      exitCode = SignalRelay.run(process);
    } catch (IOException e) {
      output.notice(Failure.describe(e));
      return CANNOT_START;
    } finally {
      received = own == null ? Map.of() : own.finish();
    }
    new RunSummary(output, folder).print(received, earlier, launch);
    return exitCode;
  }

  private static String toolOptions(Options options) throws URISyntaxException {
    Path jar = Path.of(Main.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    return ToolOptions.withAgent(System.getenv(ToolOptions.VARIABLE), jar, options);
  }

  /** A temporary folder may be read-only, and a socket's path can hold only about 100 bytes. */
  private @Nullable RunWitness ownWitness(Set<Path> earlier) {
    String cause = "";
    for (Path place : List.of(Path.of(System.getProperty("java.io.tmpdir")), folder.path())) {
      try {
        return new RunWitness(place, folder.path(), earlier);
      } catch (IOException e) {
        cause = Failure.describe(e);
      }
    }
    output.notice("the logs will not be witnessed, since run cannot open a socket: " + cause);
    return null;
  }

  /** Paths are absolute because children change folder. */
  private Options options(String launch, @Nullable String ownSocket) throws IOException {
    if (watch.contains("")) {
      throw new Failure("--watch needs a value");
    }
    watch.forEach(Glob::new); // Refuses a malformed one.
    Path project = PathOption.of("--workspace", workspace);
    if (!Files.isDirectory(project)) {
      throw new Failure("the workspace " + project + " is not a folder");
    }
    boolean namesFile = hashKey != null && !hashKey.equalsIgnoreCase(Options.NO_KEY);
    String key =
        namesFile
            ? PathOption.of("--hash-key", Objects.requireNonNull(hashKey)).toString()
            : hashKey;
    String socket = witness == null ? null : PathOption.of("--witness", witness).toString();
    return new Options(
        folder.path().toString(),
        project.toRealPath().toString(),
        watch,
        key,
        onError,
        launch,
        socket,
        ownSocket);
  }

  private static void requireListener(@Nullable String socket) {
    try {
      if (socket != null) {
        SocketChannel.open(UnixDomainSocketAddress.of(socket)).close();
      }
    } catch (IOException e) {
      throw new Failure("cannot reach the witness " + socket + ": " + e.getMessage());
    }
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
}
