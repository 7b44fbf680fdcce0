package dev.runtrail.bench;

import dev.runtrail.bench.host.Churn;
import dev.runtrail.it.harness.Project;
import dev.runtrail.log.Chain;
import dev.runtrail.log.Field;
import dev.runtrail.log.Fields;
import dev.runtrail.log.LogFile;
import dev.runtrail.verify.Verifier;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;

/** Times the commands that look across runs, on many copies of a real one, each with its own id. */
record Runs(Selection selection) {
  private static final int RECORDS = 100;

  List<Row> measure() throws Exception {
    return new Table(selection).pair("runs", 100, 10_000, this::measure).rows();
  }

  private List<Row> measure(Scratch scratch, String id, int runs) throws Exception {
    scratch.fork(Tool.RUNTRAIL).host(Churn.class, RECORDS);
    Path log = Evidence.log(scratch);
    long bytes = multiply(log, runs, scratch.workspace);
    Path file = scratch.workspace.resolve("src/part0/Type3.java");
    Fork reader = scratch.reader();
    Map<String, Callable<Long>> columns = new LinkedHashMap<>();
    columns.put("`list`", () -> time(reader, runs, "list"));
    columns.put("`list --read`", () -> time(reader, runs, "list", "--read", "Type3.java"));
    columns.put("`list --content`", () -> time(reader, runs, "list", "--content", file));
    columns.put("`diff`", () -> time(reader, 2, "diff", runId(0), runId(runs - 1)));
    String title =
        "%d runs of %d records, %s"
            .formatted(runs, Verifier.verify(log).records(), Markdown.size(bytes / 1024.0));
    return Rounds.fill(selection.roundsOr(3), new Row(id, title), columns);
  }

  /** A command counts only if it gave the verdict of each run that it should have. */
  private static long time(Fork reader, int verdicts, Object... command) throws Exception {
    long nanos = reader.java("-jar", Project.JAR, List.of(command), "--dir", ".");
    long found =
        Files.readAllLines(reader.stdout()).stream()
            .filter(line -> line.contains(" intact"))
            .count();
    if (found != verdicts) {
      throw new Failure(List.of(command) + " gave " + found + " runs, not " + verdicts);
    }
    return nanos;
  }

  /** Returns the size of all copies. */
  private static long multiply(Path log, int runs, Path folder) throws IOException {
    List<Fields> records = new ArrayList<>();
    long sealed = Verifier.read(log, entry -> records.add(entry.fields())).records();
    long bytes = 0;
    for (int run = 0; run < runs; run++) {
      ByteArrayOutputStream copy = new ByteArrayOutputStream();
      Chain chain = new Chain(runId(run), copy);
      records.get(0).put(Field.RUN_ID, runId(run));
      for (Fields record : records.subList(0, (int) sealed - 1)) {
        chain.append(record);
      }
      chain.seal();
      Files.write(folder.resolve(LogFile.name(runId(run))), copy.toByteArray());
      bytes += copy.size();
    }
    return bytes;
  }

  private static String runId(int number) {
    return "2027-01-01T00-00-00-000Z-%012x".formatted(number);
  }
}
