package dev.runtrail.cli;

import static java.util.Objects.requireNonNullElse;

import dev.runtrail.export.Source;
import dev.runtrail.export.awp.AwpExport;
import dev.runtrail.export.dataset.DatasetExport;
import dev.runtrail.export.ocsf.OcsfExport;
import dev.runtrail.verify.RunTree;
import dev.runtrail.verify.RunTree.Run;
import dev.runtrail.verify.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "export",
    description = "Writes a run in another format, and exits with its verdict's code.")
final class ExportCommand implements Callable<Integer> {
  enum Format {
    AWP,
    DATASET,
    OCSF
  }

  @Parameters(paramLabel = "RUN", arity = "0..1", description = ReportCommand.RUN)
  private @Nullable String run;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      required = true,
      description = {
        "awp: the Agent World Protocol's audit log.",
        "dataset: a step for each tool call, from a replay bundle.",
        "ocsf: an OCSF 1.8.0 event for each record, for a SIEM."
      })
  private Format format = Format.AWP;

  @Option(
      names = "--device",
      paramLabel = "NAME",
      description = "For ocsf: the machine that the run was on, which no log names.")
  private @Nullable String device;

  @Mixin private LogFolder folder = new LogFolder();

  private final Output output;

  ExportCommand(Output output) {
    this.output = output;
  }

  @Override
  public Integer call() throws IOException {
    if (device != null && format != Format.OCSF) {
      throw new Failure("--device needs --format ocsf");
    }
    Path log = folder.find(run);
    Verdict verdict = export(log);
    output.flush();
    mentionChildren(log);
    output.errorLine(verdict.line());
    return verdict.exitCode();
  }

  private Verdict export(Path log) throws IOException {
    return switch (format) {
      case AWP -> awp(new Source(log));
      case DATASET -> dataset(new Source(log));
      case OCSF ->
          new OcsfExport(
                  LogFolder.nameOf(log), requireNonNullElse(device, "unknown"), output.stream())
              .write(log);
    };
  }

  /** Whoever exports a build would take the file for all that it did. */
  private void mentionChildren(Path log) {
    try {
      if (Files.isRegularFile(log)) {
        Run own = Run.of(log.toRealPath());
        int below = RunTree.in(own.log().resolveSibling("")).descendantsOf(own.id()).size();
        if (below > 0) {
          output.notice(
              "this export lacks the runs that %s started (%s), which list shows"
                  .formatted(LogFolder.shortName(own.id()), below));
        }
      }
    } catch (IOException e) {
      output.notice("cannot look for child runs: " + Failure.describe(e));
    }
  }

  private Verdict awp(Source source) throws IOException {
    if (isFit(source)) {
      AwpExport.write(source, output.stream());
    }
    return source.verdict();
  }

  private Verdict dataset(Source source) throws IOException {
    if (!isFit(source)) {
      return source.verdict();
    } else if (!source.isBundle()) {
      throw new Failure(
          "no dataset can be made of "
              + source.runId()
              + ": it is an audit record, which has only hashes of prompts, replies and results."
              + " Record a replay bundle with run --capture full, or the agent's capture=full");
    } else if (!source.bundle().exists()) {
      throw new Failure(
          "no dataset can be made of " + source.runId() + ": its bundle is not beside the log");
    }
    long unread = DatasetExport.write(source, output.stream());
    if (unread > 0) {
      output.notice(unread + " of the model calls cannot be read in full, so steps may be lacking");
    }
    return source.verdict();
  }

  private boolean isFit(Source source) {
    if (!source.isFitToExport()) {
      output.notice("exported nothing, since an export would make this log look sound");
    }
    return source.isFitToExport();
  }
}
