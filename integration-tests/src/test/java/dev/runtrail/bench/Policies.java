package dev.runtrail.bench;

import dev.runtrail.bench.Evidence.Expected;
import dev.runtrail.bench.host.Decisions;
import dev.runtrail.bench.host.Hello;
import dev.runtrail.bench.host.Operation;
import dev.runtrail.bench.host.Workload;
import dev.runtrail.it.harness.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Times a decision alone, and a recorded JVM without and with the policy. */
record Policies(Selection selection, ModelEndpoint endpoint) {
  private static final List<String> SHAPES =
      List.of("**/*.ext%d", "module%d/secrets/**", "~/.tool%d/*", "**/cache%d/**", "/srv/%d/*.db");

  List<Row> measure() throws Exception {
    return new Table(selection).pair("policy", 10, 1000, this::measure).rows();
  }

  private List<Row> measure(Scratch scratch, String id, int rules) throws Exception {
    Path policy = write(scratch, rules);
    Operations.prepare(scratch, Operation.READ_SMALL, selection.shrink());
    String enforcing = ",policy=" + policy;
    Map<String, Callable<Long>> columns = new LinkedHashMap<>();
    columns.put("A decision", () -> decide(scratch.reader(), policy));
    columns.put("Recorded start-up", () -> host(scratch, "", Hello.class));
    columns.put("Start-up with it", () -> host(scratch, enforcing, Hello.class));
    columns.put("Recorded read", () -> read(scratch, ""));
    columns.put("Read with it", () -> read(scratch, enforcing));
    return Rounds.fill(selection.roundsOr(3), new Row(id, rules + " rules"), columns);
  }

  private long read(Scratch scratch, String options) throws Exception {
    Operation read = Operation.READ_SMALL;
    host(scratch, options, Workload.class, endpoint.url(), selection.shrink(), read);
    Expected reads = new Expected(read.recordType, read.id(), read.records(selection.shrink()));
    Evidence.check(new Fork(scratch, Tool.RUNTRAIL), List.of(reads));
    return scratch.reader().figures().get(0);
  }

  private static long host(Scratch scratch, String options, Class<?> main, Object... arguments)
      throws Exception {
    return scratch
        .fork(Tool.BARE)
        .java(Tool.agent(options), Fork.classPath(List.of()), main.getName(), List.of(arguments));
  }

  private static long decide(Fork fork, Path policy) throws Exception {
    fork.java(Fork.classPath(Fork.words(Project.JAR)), Decisions.class.getName(), policy);
    long refused = fork.figures().get(1);
    if (refused != 10) {
      throw new Failure("the policy refused " + refused + "% of the paths, not 10%");
    }
    return fork.figures().get(0);
  }

  /** All rules are on reading, so that each one stands before every decision. */
  static Path write(Scratch scratch, int rules) throws IOException {
    return Files.writeString(
        scratch.root.resolve("policy.json"),
        IntStream.range(0, rules)
            .mapToObj(i -> SHAPES.get(i % SHAPES.size()).formatted(i))
            .map("{\"action\": \"deny\", \"on\": \"read\", \"match\": \"%s\"}"::formatted)
            .collect(Collectors.joining(",\n", "{\"rules\": [\n", "]}\n")));
  }
}
