package dev.runtrail.bench;

import static dev.runtrail.bench.Tool.FLOOR;
import static dev.runtrail.bench.Tool.FULL;
import static dev.runtrail.bench.Tool.JFR;
import static dev.runtrail.bench.Tool.RUN;
import static dev.runtrail.bench.Tool.WITNESS;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.runtrail.bench.Evidence.Expected;
import dev.runtrail.bench.host.Hello;
import dev.runtrail.bench.host.Operation;
import dev.runtrail.bench.host.Text;
import dev.runtrail.bench.host.Workload;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** What each tool adds to a JVM, and to one operation of it. */
record Operations(Selection selection, ModelEndpoint endpoint) {
  /** A file that changed more recently is read at each open, as the appending rows show. */
  private static final int AT_REST_MILLIS = 2000;

  List<Row> everyday() throws Exception {
    List<Row> rows = new ArrayList<>();
    rows.addAll(
        idle(new Row("startup", "start and end a JVM"), fork -> List.of(fork.host(Hello.class))));
    rows.addAll(
        idle(
            new Row("memory", "peak resident, idle", Markdown::size),
            fork -> workload(fork, List.of())));
    Map<Set<Tool>, List<Operation>> groups =
        chosen(true).collect(groupingBy(this::everydayTools, LinkedHashMap::new, toList()));
    for (Map.Entry<Set<Tool>, List<Operation>> group : groups.entrySet()) {
      rows.addAll(measure(group.getValue(), group.getKey()));
    }
    return rows;
  }

  List<Row> large() throws Exception {
    List<Row> rows = new ArrayList<>();
    for (Operation operation : chosen(false).toList()) {
      rows.addAll(measure(List.of(operation), selection.tools(operation.id())));
    }
    return rows;
  }

  private Stream<Operation> chosen(boolean everyday) {
    return Stream.of(Operation.values())
        .filter(one -> one.isEveryday() == everyday && selection.has(one.id()));
  }

  private Set<Tool> everydayTools(Operation operation) {
    return selection.tools(operation.id(), FULL, RUN, WITNESS, FLOOR, JFR);
  }

  private List<Row> idle(Row row, Rounds.Trial<Fork> trial) throws Exception {
    if (!selection.has(row.id)) {
      return List.of();
    }
    try (Scratch scratch = new Scratch()) {
      Set<Tool> tools = selection.tools(row.id, FULL, RUN, WITNESS, JFR);
      int rounds = selection.roundsOr(row.id.equals("startup") ? 5 : 3);
      return Rounds.fill(rounds, List.of(row), tools, Rounds.checked(scratch, List.of(), trial));
    }
  }

  private List<Row> measure(List<Operation> operations, Set<Tool> tools) throws Exception {
    List<Row> rows = new ArrayList<>();
    List<Expected> expected = new ArrayList<>();
    for (Operation operation : operations) {
      rows.add(new Row(operation.id(), operation.title));
      int records = operation.records(selection.shrink());
      expected.add(new Expected(operation.recordType, operation.id(), records));
      long carried = operation.filesSent(selection.shrink());
      expected.add(new Expected(Evidence.CARRIED, operation.id(), carried));
    }
    if (!selection.onlyGoals()) {
      String id = operations.size() == 1 ? operations.get(0).id() : "memory-busy";
      rows.add(new Row(id, "peak resident", Markdown::size));
    }
    try (Scratch scratch = new Scratch()) {
      Rounds.Trial<Tool> trial =
          Rounds.checked(scratch, expected, fork -> workload(fork, operations));
      return Rounds.fill(selection.roundsOr(3), rows, tools, trial);
    }
  }

  private List<Long> workload(Fork fork, List<Operation> operations) throws Exception {
    for (Operation operation : operations) {
      prepare(fork.scratch(), operation, selection.shrink());
    }
    fork.scratch().settle();
    fork.host(Workload.class, endpoint.url(), selection.shrink(), operations);
    return fork.figures();
  }

  /** Runs outside the measured JVM, so that no recorder has seen the files before. */
  static void prepare(Scratch scratch, Operation operation, int shrink) throws Exception {
    if (operation.changesFiles()) {
      scratch.clear(operation.id());
    } else if (Files.exists(scratch.workspace.resolve(operation.id()))) {
      return;
    }
    for (int number = 0; number < operation.files(shrink); number++) {
      Path file = scratch.place(operation.file(number).toString());
      if (operation.fileBytes > 0) {
        Files.write(file, Text.bytes(operation.file(number), operation.fileBytes));
      }
    }
    if (operation == Operation.READ_HUGE) {
      Thread.sleep(AT_REST_MILLIS / shrink);
    }
  }
}
