package dev.runtrail.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "list", description = "Lists the runs, newest first, each with its verdict.")
final class ListCommand implements Callable<Integer> {
  /** Logs are checked a screenful at a time, so the newest appear at once. */
  private static final int BATCH = 32;

  @Mixin private LogFolder folder = new LogFolder();

  private final Output output;

  ListCommand(Output output) {
    this.output = output;
  }

  @Override
  public Integer call() throws IOException {
    List<Path> logs = folder.logs();
    if (logs.isEmpty()) {
      output.notice("no runs in " + folder.path());
      return 0;
    }
    output.line(CheckedLog.COLUMNS.formatted("RUN", "CHAIN", "RECORDS", "ENDED", "PROGRAM"));
    for (int from = 0; from < logs.size(); from += BATCH) {
      List<Path> batch = logs.subList(from, Math.min(from + BATCH, logs.size()));
      batch.parallelStream().map(log -> new CheckedLog(log).row()).toList().forEach(output::line);
      output.flush();
    }
    return 0;
  }
}
