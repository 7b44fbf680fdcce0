package dev.runtrail.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;

/** Prints Markdown on stdout and progress on stderr. A missed goal is a result, not a failure. */
public final class Bench {
  private Bench() {}

  public static void main(String[] args) throws Exception {
    if (List.of(args).contains("--help")) {
      System.out.print(Selection.USAGE);
      return;
    }
    try (ModelEndpoint endpoint = new ModelEndpoint()) {
      run(new Selection(List.of(args)), endpoint, new PrintStream(System.out, true, UTF_8));
    } catch (Failure e) {
      System.err.println("bench: " + e.getMessage());
      System.exit(2);
    }
  }

  private static void run(Selection selection, ModelEndpoint endpoint, PrintStream out)
      throws Exception {
    out.println("Medians of interleaved runs. " + Machine.describe() + "\n");
    if (selection.shrink() > 1) {
      out.println("Counts are divided by " + selection.shrink() + ", so this is only a try.\n");
    }
    Operations operations = new Operations(selection, endpoint);
    Programs programs = new Programs(selection, endpoint);
    List<Callable<List<Row>>> tables =
        List.of(
            operations::everyday,
            operations::large,
            programs::interfaces,
            programs::realWork,
            new Clients(selection, endpoint)::measure,
            new Suites(selection)::measure,
            new Policies(selection, endpoint)::measure,
            programs::replays,
            new Logs(selection, endpoint)::measure,
            new Runs(selection)::measure);
    List<Row> all = new ArrayList<>();
    for (Callable<List<Row>> table : tables) {
      List<Row> rows = table.call();
      out.print(Markdown.table(rows));
      all.addAll(rows);
    }
    out.print(Goals.table(all));
  }
}
