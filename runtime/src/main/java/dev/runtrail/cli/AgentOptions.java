package dev.runtrail.cli;

import dev.runtrail.capture.OptionKey;
import dev.runtrail.capture.Options;
import dev.runtrail.log.Glob;
import dev.runtrail.log.HashKey;
import dev.runtrail.log.PrivateFiles;
import dev.runtrail.policy.PolicyFile;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.SocketChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The agent's options, as the commands that start it take them. */
final class AgentOptions {
  @Mixin LogFolder folder = new LogFolder();

  @Option(
      names = "--workspace",
      paramLabel = "DIR",
      description = "The project that the program works on (default: its working directory).")
  private @Nullable String workspace;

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
      description =
          "When a log cannot be written: fail new operations (run's default), or continue (attach's).")
  private @Nullable String onError;

  @Option(
      names = "--witness",
      paramLabel = "SOCKET",
      description = "A runtrail witness that each recorded JVM must reach.")
  private @Nullable String witness;

  @Option(
      names = "--policy",
      paramLabel = "FILE",
      description = "A policy to enforce: what it denies does not happen.")
  private @Nullable String policy;

  @Option(
      names = "--capture",
      paramLabel = "WHAT",
      description = "hashes (default), or full for a replay bundle, which holds content.")
  private @Nullable String capture;

  @Option(
      names = "--redact",
      paramLabel = "POINTER",
      description = "A JSON pointer to a value that a bundle must not hold. Repeatable.")
  private List<String> redact = new ArrayList<>();

  /** Paths become absolute, since the JVM that reads them may be in another folder. */
  Options resolve(
      @Nullable String defaultWorkspace,
      @Nullable String defaultOnError,
      @Nullable String launch,
      @Nullable String ownSocket)
      throws IOException {
    if (watch.contains("")) {
      throw new Failure("--watch needs a value");
    }
    watch.forEach(Glob::new); // Refuses a malformed one.
    String project = workspace == null ? defaultWorkspace : workspace;
    boolean namesFile = hashKey != null && !hashKey.equalsIgnoreCase(Options.NO_KEY);
    String key =
        namesFile
            ? PathOption.of("--hash-key", Objects.requireNonNull(hashKey)).toString()
            : hashKey;
    String socket = witness == null ? null : PathOption.of("--witness", witness).toString();
    Path rules = policy == null ? null : PathOption.of("--policy", policy);
    return Options.DEFAULTS
        .with(OptionKey.DIR, folder.path().toString())
        .with(OptionKey.WORKSPACE, project == null ? null : realFolder(project))
        .withAll(OptionKey.WATCH, watch)
        .with(OptionKey.HASH_KEY, key)
        .with(OptionKey.ON_ERROR, onError == null ? defaultOnError : onError)
        .with(OptionKey.LAUNCH, launch)
        .with(OptionKey.WITNESS, socket)
        .with(OptionKey.RUN_WITNESS, ownSocket)
        .with(OptionKey.POLICY, rules == null ? null : rules.toString())
        .with(OptionKey.POLICY_HASH, rules == null ? null : PolicyFile.read(rules).hash())
        .with(OptionKey.CAPTURE, capture)
        .withAll(OptionKey.REDACT, redact);
  }

  /** Finds now what would otherwise fail in each JVM, perhaps far into a command. */
  void prepare(Options options) throws IOException {
    prepareFolder(options);
    requireListener(options.witness());
  }

  private static String realFolder(String workspace) throws IOException {
    Path project = PathOption.of("--workspace", workspace);
    if (!Files.isDirectory(project)) {
      throw new Failure("the workspace " + project + " is not a folder");
    }
    return project.toRealPath().toString();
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
