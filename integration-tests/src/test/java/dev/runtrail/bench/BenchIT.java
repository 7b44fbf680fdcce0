package dev.runtrail.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.runtrail.bench.Evidence.Expected;
import dev.runtrail.bench.host.Churn;
import dev.runtrail.it.harness.Command;
import dev.runtrail.it.harness.Command.Output;
import dev.runtrail.it.harness.Jdk;
import dev.runtrail.it.harness.OnEveryJdk;
import dev.runtrail.it.harness.Project;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** That the benchmark runs and judges rightly; no test looks at a measured time. */
class BenchIT {
  @TempDir Path temp;

  @OnEveryJdk
  void printsTheChosenRowsForTheChosenToolsAndCleansUp(Jdk jdk) throws Exception {
    Output output = bench(jdk, "startup", "read-again", "log-small", "jfr", "floor");

    assertThat(output.exitCode()).as("%s", output).isZero();
    assertThat(output.stdout().lines().filter(line -> line.startsWith("| `")))
        .map(line -> line.split("`", -1)[1])
        .containsExactly(
            "startup",
            "read-again",
            "read-again",
            "log-small",
            "bundle-small",
            "startup",
            "read-again");
    assertThat(output.stdout())
        .contains("| Row | Bare | Runtrail adds | The floor adds | JFR adds |");
    assertThat(temp).isEmptyDirectory();
  }

  @Test
  void timesTheCommandsThatLookAcrossRuns() throws Exception {
    Output output = bench(Jdk.current(), "runs-small");

    assertThat(output.exitCode()).as("%s", output).isZero();
    assertThat(output.stdout()).contains("| `runs-small`: 10 runs of ");
  }

  @Test
  void timesAPolicyThatReallyDecides() throws Exception {
    Output output = bench(Jdk.current(), "policy-large");

    assertThat(output.exitCode()).as("%s", output).isZero();
    assertThat(output.stdout()).contains("| `policy-large`: 100 rules |");
  }

  @Test
  void timesTheChosenClientWithEachKindOfCall() throws Exception {
    Output output = bench(Jdk.current(), "clients-url");

    assertThat(output.exitCode()).as("%s", output).isZero();
    assertThat(output.stdout())
        .containsSubsequence("`clients-url-connection`", "1 KB", "1 MB", "10,000 events");
    assertThat(temp).isEmptyDirectory();
  }

  @Test
  void theGoalsRunOnlyTheirOwnRowsAndRivals() throws Exception {
    Output output = bench(Jdk.current(), "goals", "http-large", "move");

    assertThat(output.exitCode()).as("%s", output).isZero();
    assertThat(output.stdout())
        .contains("| Row | Bare | Runtrail adds |\n", "| Added, to 10 ms |")
        .doesNotContain("move");
  }

  @Test
  void anUnknownWordGetsOneLine() throws Exception {
    Output output = bench(Jdk.current(), "rea");

    assertThat(output.exitCode()).isEqualTo(2);
    assertThat(output.stderr()).contains("'rea'").hasLineCount(1);
  }

  @ParameterizedTest
  @EnumSource(names = {"RUNTRAIL", "JFR", "STRACE"})
  void aRunThatLeftTooFewRecordsIsRefused(Tool tool) throws Exception {
    tool.launcher().stream().limit(1).forEach(Project::assumeInstalled);
    try (Scratch scratch = new Scratch()) {
      Fork fork = scratch.fork(tool);
      fork.host(Churn.class, 30);

      Evidence.check(fork, List.of(new Expected("file_write", "part0", 3)));
      assertThatThrownBy(
              () -> Evidence.check(fork, List.of(new Expected("file_write", "part1", 1))))
          .hasMessageContaining("left 0 records");
    }
  }

  @Test
  void goalsAreJudgedOnTheMedianOfTheRoundsRatios() {
    List<Row> rows =
        List.of(
            row("startup", Tool.JFR, 51, 100),
            row("read-small", Tool.STRACE, 25, 100),
            row("write-new", Tool.STRACE, 26, 100),
            row("http-small", Tool.OTEL, -2, -1),
            row("checkout", Tool.JFR, 2, 0));

    assertThat(Goals.table(rows).lines().skip(2).filter(line -> !line.isEmpty()))
        .containsExactly(
            "| `startup`: it | Added, to JFR's | 51.0 µs | 100 µs | 0.51 | 0.5 | **missed** |",
            "| `read-small`: it | Added, to strace's | 25.0 µs | 100 µs | 0.25 | 0.25 | holds |",
            "| `write-new`: it | Added, to strace's | 26.0 µs | 100 µs | 0.26 | 0.25 | **missed** |",
            "| `http-small`: it | Added, to OpenTelemetry's | -2.0 µs | -1.0 µs | – | 0.5 | **missed** |",
            "| `checkout`: it | Total, to bare | 102 µs | 100 µs | 1.02 | 1.03 | holds, in under 10 s |");
  }

  /** Takes what the tools add to 100 microseconds. Runtrail gets an outlier on each side. */
  private static Row row(String id, Tool rival, long runtrail, long rivals) {
    Row row = new Row(id, "it");
    for (long outlier : List.of(-90L, 0L, 5000L)) {
      row.add(Tool.BARE, 100e3);
      row.add(Tool.RUNTRAIL, (100 + runtrail + outlier) * 1e3);
      row.add(rival, (100 + rivals) * 1e3);
    }
    return row;
  }

  private Output bench(Jdk jdk, String... arguments) throws Exception {
    List<String> words = new ArrayList<>(List.of(jdk.tool("java"), "-Djava.io.tmpdir=" + temp));
    words.add("-Druntrail.root=" + Project.ROOT);
    words.addAll(List.of("-cp", System.getProperty("java.class.path"), Bench.class.getName()));
    words.addAll(List.of("--rounds=1", "--shrink=10"));
    words.addAll(List.of(arguments));
    return Command.run(temp, Map.of(), words);
  }
}
