package dev.runtrail.bench;

import dev.runtrail.bench.Evidence.Expected;
import dev.runtrail.bench.host.AgentRun;
import dev.runtrail.bench.host.Checkouts;
import dev.runtrail.bench.host.Commands;
import dev.runtrail.it.harness.Project;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;

/** What each tool adds to a whole program. */
record Programs(Selection selection, ModelEndpoint endpoint) {
  /** Far less than a real model takes. */
  private static final int MODEL_MILLIS = 50;

  List<Row> interfaces() throws Exception {
    return new Table(selection)
        .pair("steps", 20, 200, agent(0, Tool.FULL, Tool.RUN, Tool.WITNESS))
        .pair("tree", 100, 100_000, this::tree)
        .rows();
  }

  List<Row> realWork() throws Exception {
    return new Table(selection)
        .add("agent-run", 200, agent(MODEL_MILLIS))
        .pair("build", 600, 6000, this::build)
        .add("checkout", 30, this::checkout)
        .rows();
  }

  List<Row> replays() throws Exception {
    return new Table(selection).pair("replay", 20, 200, this::replay).rows();
  }

  private Table.Measurement agent(int millis, Tool... usual) {
    String title = "an agent of %d steps, with %d ms for the model";
    return (scratch, id, steps) ->
        fill(
            List.of(new Row(id, title.formatted(steps, millis))),
            agent(scratch, steps, millis),
            usual);
  }

  private Rounds.Trial<Tool> agent(Scratch scratch, int steps, int millis) {
    return Rounds.checked(
        scratch,
        List.of(
            new Expected("file_read", AgentRun.FOLDER, steps),
            new Expected("file_write", AgentRun.FOLDER, steps),
            new Expected("shell_exec", "", steps),
            new Expected("provider_request", "", steps),
            new Expected(Evidence.CARRIED, AgentRun.FOLDER, steps * (steps + 1L) / 2)),
        fork -> {
          AgentRun.prepare(scratch.workspace, steps);
          scratch.settle();
          return List.of(fork.host(AgentRun.class, endpoint.url(millis), steps));
        });
  }

  /** A replay exits with 0 only if it matches. */
  private List<Row> replay(Scratch scratch, String id, int steps) throws Exception {
    Rounds.Trial<Tool> agent = agent(scratch, steps, 0);
    List<String> command =
        Fork.words(
            Fork.JAVA, Fork.classPath(List.of()), AgentRun.class.getName(), endpoint.url(0), steps);
    Path bundle = scratch.root.resolve("bundle");
    agent.run(Tool.FULL);
    Path log = bundle.resolve(Evidence.log(scratch).getFileName());
    Files.move(scratch.records, bundle);
    Fork reader = scratch.reader();
    Map<String, Callable<Long>> columns = new LinkedHashMap<>();
    columns.put("The bare run", () -> agent.run(Tool.BARE).get(0));
    columns.put("Recording it", () -> agent.run(Tool.FULL).get(0));
    columns.put("`replay`", () -> reader.runtrail("256m", "replay", log, "--", command));
    Logs.addVerify(columns, reader, log);
    Logs.addWriting(columns, reader, Logs.DATASET, log);
    return Rounds.fill(selection.roundsOr(3), new Row(id, steps + " steps"), columns);
  }

  private List<Row> build(Scratch scratch, String id, int classes) throws Exception {
    SampleProject.write(scratch.workspace, classes);
    return fill(
        List.of(new Row(id, "`mvn package` of " + classes + " classes")),
        Rounds.checked(
            scratch,
            List.of(
                new Expected("file_read", "src/main/java", classes),
                new Expected("file_write", "target/classes", classes)),
            fork -> {
              scratch.clear("target");
              scratch.settle();
              return List.of(fork.maven("--offline", "package"));
            }));
  }

  private List<Row> checkout(Scratch scratch, String id, int switches) throws Exception {
    String title = "JGit clones %d files, and switches half of them %d times";
    List<String> jgit =
        Fork.classPath(Project.libraries("/jgit/|EWAH|slf4j-(api|nop)|commons-codec"));
    int writes = Checkouts.FILES + switches * Checkouts.CHANGED;
    scratch.reader().java(jgit, Checkouts.Origin.class.getName());
    return fill(
        List.of(new Row(id, title.formatted(Checkouts.FILES, switches))),
        Rounds.checked(
            scratch,
            List.of(new Expected("file_write", Checkouts.CLONE + "/src", writes)),
            fork -> {
              scratch.clear(Checkouts.CLONE);
              scratch.settle();
              return List.of(fork.java(jgit, Checkouts.class.getName(), switches));
            }));
  }

  private List<Row> tree(Scratch scratch, String id, int files) throws Exception {
    for (int i = 0; i < files; i++) {
      Files.createFile(scratch.place(i / 1000 + "/part" + i / 10 + "/Source" + i % 10 + ".java"));
    }
    scratch.settle();
    return fill(
        List.of(
            new Row(id, "the first command, among " + files + " files"),
            new Row(id, "each later one")),
        Rounds.checked(
            scratch,
            List.of(new Expected("workspace_change", "0", Commands.COUNT)),
            fork -> {
              fork.host(Commands.class);
              return fork.figures();
            }));
  }

  private List<Row> fill(List<Row> rows, Rounds.Trial<Tool> trial, Tool... usual) throws Exception {
    return Rounds.fill(selection.roundsOr(3), rows, selection.tools(rows.get(0).id, usual), trial);
  }
}
