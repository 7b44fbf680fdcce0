package dev.runtrail.bench;

import dev.runtrail.bench.host.Suite;
import dev.runtrail.it.harness.Project;
import java.util.List;

/** What the JUnit extension adds to a suite. Its tests pass only if their records are there. */
record Suites(Selection selection) {
  private static final String ATTACHED = "`@Recorded`";
  private static final String STARTED = "`@Recorded` with `-javaagent`";

  List<Row> measure() throws Exception {
    return new Table(selection).pair("junit", 20, 200, this::measure).rows();
  }

  private List<Row> measure(Scratch scratch, String id, int tests) throws Exception {
    List<String> jars =
        Fork.words(
            Project.JAR,
            Project.ROOT.resolve("junit/target/runtrail-junit.jar"),
            Project.libraries("/org/junit/|/opentest4j/"));
    return Rounds.fill(
        selection.roundsOr(3),
        List.of(new Row(id, "a JVM that runs " + tests + " tests"), new Row(id, "each later test")),
        List.of(Tool.BARE, ATTACHED, STARTED),
        column -> {
          scratch.clear("reports");
          Fork fork = scratch.fork(column.equals(STARTED) ? Tool.RUNTRAIL : Tool.BARE);
          long nanos =
              fork.java(
                  "-Druntrail.dir=" + scratch.records,
                  Fork.classPath(jars),
                  Suite.class.getName(),
                  tests,
                  column != Tool.BARE);
          return List.of(nanos, fork.figures().get(0));
        });
  }
}
