package dev.runtrail.cli;

import dev.runtrail.capture.OptionKey;
import dev.runtrail.capture.OptionText;
import dev.runtrail.capture.Options;
import dev.runtrail.log.Gap;
import dev.runtrail.log.HashKey;
import dev.runtrail.log.RunStart;
import dev.runtrail.policy.PolicyFile;
import dev.runtrail.replay.Judgement;
import dev.runtrail.replay.Scratch;
import dev.runtrail.replay.Stage;
import dev.runtrail.replay.Take;
import dev.runtrail.verify.Verdict;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "replay",
    customSynopsis = "runtrail replay [OPTIONS] RUN -- COMMAND...",
    description =
        "Runs a program again in a scratch copy of a bundle's files, with the recorded responses"
            + " and children's results, and compares what it does.",
    exitCodeListHeading = "Exit codes:%n",
    exitCodeList = {
      "0:the replay matches",
      "1:it diverges, or the bundle is broken",
      "2:no such run, not a replay bundle, or bad usage",
      "3:the run is incomplete"
    })
final class ReplayCommand implements Callable<Integer> {
  @Parameters(index = "0", paramLabel = "RUN", description = "A run recorded with capture=full.")
  private String run = "";

  @Parameters(
      index = "1..*",
      arity = "1..*",
      paramLabel = "COMMAND",
      description = "The program and its arguments.")
  private List<String> command = new ArrayList<>();

  @Option(
      names = "--against",
      paramLabel = "RUN",
      description = "An audit record whose hashes the replay must have too.")
  private @Nullable String against;

  @Option(
      names = "--hash-key",
      paramLabel = "FILE",
      description = "The audit record's key (default: hash.key beside it).")
  private @Nullable String hashKey;

  @Option(
      names = "--policy",
      paramLabel = "FILE",
      description = "The policy that the run was recorded under.")
  private @Nullable String policy;

  @Option(
      names = "--keep",
      description = "Leaves the scratch folder, with the replay's own bundle.")
  private boolean keep;

  @Mixin private LogFolder folder = new LogFolder();

  private final Output output;

  ReplayCommand(Output output) {
    this.output = output;
  }

  @Override
  public Integer call()
      throws IOException, InterruptedException, ReflectiveOperationException, URISyntaxException {
    Path log = folder.find(run);
    Take take = new Take(log);
    Path auditLog = against == null ? null : folder.find(against);
    Take audit = auditLog == null ? null : new Take(auditLog);
    for (Take source : audit == null ? List.of(take) : List.of(take, audit)) {
      if (source.verdict().kind() != Verdict.Kind.INTACT) {
        output.line((source.equals(take) ? "" : "--against: ") + source.verdict().line());
        return source.verdict().exitCode();
      }
    }
    RunStart start = take.start();
    if (start == null || !take.hasPayloads()) {
      throw new Failure(
          LogFolder.nameOf(log)
              + " is an audit record, which holds only hashes. A replay needs a replay bundle:"
              + " record with capture=full");
    }
    String key = auditLog == null || audit == null ? Options.NO_KEY : keyOf(audit, auditLog);
    String rules = policyOf(start);

    Scratch scratch = new Scratch();
    // A hook also runs after a signal that comes while the files are restored.
    Runtime.getRuntime().addShutdownHook(new Thread(() -> leave(scratch)));
    try (Stage stage = new Stage(take, scratch)) {
      stage.open();
      Options options =
          Options.DEFAULTS
              .with(OptionKey.REPLAY, scratch.folder().toString())
              .with(OptionKey.DIR, stage.logFolder().toString())
              .with(OptionKey.WORKSPACE, take.workspace())
              .with(OptionKey.CAPTURE, Options.FULL)
              .withAll(OptionKey.WATCH, stage.option("watch"))
              .withAll(OptionKey.REDACT, stage.option("redact"))
              .with(OptionKey.HASH_KEY, key)
              .with(OptionKey.POLICY, rules);
      requirePrintable(options);
      int exitCode = SignalRelay.run(process(stage, options));
      stage.troubles().forEach(e -> output.notice("in the scratch copy: " + Failure.describe(e)));
      Judgement judgement = stage.judge(audit);
      if (judgement == null) {
        throw new Failure("the command exited with " + exitCode + " and left no JVM's log");
      }
      return tell(judgement, take);
    }
  }

  private void leave(Scratch scratch) {
    try {
      if (keep) {
        output.notice("the scratch folder is " + scratch.folder());
      } else {
        scratch.close();
      }
    } catch (IOException e) {
      output.notice("cannot remove the scratch folder: " + Failure.describe(e));
    }
  }

  /** A JVM prints the options that it picks up, and some of these come from the bundle. */
  static void requirePrintable(Options options) {
    if (OptionText.of(options).chars().anyMatch(Character::isISOControl)) {
      throw new Failure("the replay's options hold a control character: " + OptionText.of(options));
    }
  }

  private ProcessBuilder process(Stage stage, Options options) throws URISyntaxException {
    ProcessBuilder process = new ProcessBuilder(command).inheritIO();
    CodePaths.anchor(process, Path.of("").toAbsolutePath());
    Map<String, String> environment = process.environment();
    String own = ToolOptions.withAgent(environment.get(ToolOptions.VARIABLE), Main.jar(), options);
    // HotSpot would keep its counters in a file outside the scratch folder.
    environment.put(ToolOptions.VARIABLE, own + " -XX:-UsePerfData");
    environment.put("PWD", stage.workingFolder().toString());
    return process.directory(stage.workingFolder().toFile());
  }

  private int tell(Judgement judgement, Take take) {
    judgement.lines().forEach(output::line);
    output.flush();
    for (Gap gap : take.gaps()) {
      output.notice("the recording has a gap: " + gap.reason() + ", " + gap.detail());
    }
    return judgement.matches() ? 0 : 1;
  }

  private String keyOf(Take audit, Path log) throws IOException {
    RunStart start = audit.start();
    if (start == null || start.v() == null) {
      throw new Failure(
          LogFolder.nameOf(log) + " was not written by Runtrail, so its hashes differ");
    } else if (start.keyId() == null) {
      return Options.NO_KEY;
    }
    Path file =
        hashKey == null
            ? log.toRealPath().resolveSibling(HashKey.FILE_NAME)
            : PathOption.of("--hash-key", hashKey);
    if (!Files.isRegularFile(file) || !start.keyId().equals(HashKey.load(file).id())) {
      throw new Failure(
          file + " is not the key of the audit record's hashes: name it with --hash-key");
    }
    return file.toString();
  }

  private @Nullable String policyOf(RunStart start) throws IOException {
    Path file = policy == null ? null : PathOption.of("--policy", policy);
    if (file == null && start.policyHash() != null) {
      throw new Failure("the run was recorded under a policy: name it with --policy");
    } else if (file != null) {
      PolicyFile.read(file);
    }
    return Objects.toString(file, null);
  }
}
