package dev.runtrail.cli;

import dev.runtrail.cli.ListedRun.Match;
import dev.runtrail.verify.Odometer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "list",
    description = {
      "Lists the runs, newest first, each with its verdict.",
      "With filters, lists those that meet them all, and any whose log is broken or unreadable."
    })
final class ListCommand implements Callable<Integer> {
  /** The newest appear at once. Batches then grow, since a core idles at the end of each. */
  private static final int FIRST_BATCH = 32;

  private static final int LARGEST_BATCH = 512;

  enum Format {
    TEXT,
    JSON
  }

  @Mixin private ListFilters filters = new ListFilters();

  @Option(
      names = "--unsure",
      description =
          "Also lists runs that could match unseen, as through a gap or an incomplete log.")
  private boolean showsUnsure;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "text (default), or json for one object a line.")
  private Format format = Format.TEXT;

  @Mixin private LogFolder folder = new LogFolder();

  private final Output output;
  private long shown;
  private long leftOut;
  private @Nullable String firstDoubt;

  ListCommand(Output output) {
    this.output = output;
  }

  @Override
  public Integer call() throws IOException {
    ListQuery query = filters.query(folder.path());
    List<Path> logs = folder.logs();
    Odometer.expect(logs.size());
    for (int from = 0, to; from < logs.size(); from = to) {
      to = Math.min(from + Math.min(FIRST_BATCH + from, LARGEST_BATCH), logs.size());
      logs.subList(from, to).parallelStream().map(query::ask).toList().forEach(this::show);
      output.flush();
    }
    if (shown == 0) {
      output.notice((logs.isEmpty() ? "no runs in " : "no run matches in ") + folder.path());
    }
    if (leftOut > 0) {
      output.notice(
          "%s more could match unseen, and --unsure lists them; for the newest, %s"
              .formatted(leftOut, firstDoubt));
    }
    return 0;
  }

  private void show(ListedRun run) {
    if (run.match() == Match.UNSURE && !showsUnsure) {
      firstDoubt = leftOut++ == 0 ? run.doubt() : firstDoubt;
    } else if (run.match() != Match.NO) {
      if (shown++ == 0 && format == Format.TEXT) {
        output.line(CheckedLog.COLUMNS.formatted("RUN", "CHAIN", "RECORDS", "ENDED", "PROGRAM"));
      }
      (format == Format.JSON ? List.of(run.json().line()) : run.lines()).forEach(output::line);
    }
  }
}
