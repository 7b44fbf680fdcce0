package dev.runtrail.bench;

import dev.runtrail.bench.host.Operation;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** What the command line asks for. */
final class Selection {
  /** These take minutes, so only {@code goals} runs them unasked. */
  private static final List<String> SLOW =
      List.of("agent-run", "build-large", "checkout", "log-large");

  private static final List<String> ROWS =
      Fork.words(
          List.of("startup", "memory"),
          Stream.of(Operation.values()).map(Operation::id).toList(),
          List.of("tree-small", "tree-large", "steps-small", "steps-large", "build-small"),
          List.of("junit-small", "junit-large", "replay-small", "replay-large"),
          List.of("policy-small", "policy-large", "runs-small", "runs-large"),
          "log-small",
          SLOW);

  static final String USAGE =
      """
      Usage: bin/bench [goals] [--rounds=N] [--shrink=N] [ROW...] [TOOL...]
      `bin/bench goals` measures only what the goals need. With no word, all but the slow rows run.
      JAVA_HOME chooses the JDK, and TMPDIR the file system.
        ROW         %s
                    The last four are slow. The first word of several picks them all.
                    Only when asked: %s
        TOOL        runtrail, full (a replay bundle), run (runtrail run), witness, floor (SHA-256 and
                    one chained write), jfr, strace, otel. Bare and runtrail always run.
                    With none, each row has its usual ones, and only goals use strace and otel.
        --shrink=N  Divides counts of times, steps, files and records by N, for a quick try.
      """
          .formatted(String.join(", ", ROWS), String.join(", ", Clients.ROWS));

  private final List<String> rows = new ArrayList<>();
  private final Set<Tool> tools = EnumSet.noneOf(Tool.class);
  private boolean goals;
  private int rounds;
  private int shrink = 1;

  Selection(List<String> words) {
    words.forEach(this::add);
  }

  boolean has(String row) {
    if (goals && !Goals.need(row)) {
      return false;
    }
    return rows.isEmpty()
        ? goals || (ROWS.contains(row) && !SLOW.contains(row))
        : rows.contains(row);
  }

  boolean onlyGoals() {
    return goals;
  }

  Set<Tool> tools(String row, Tool... usual) {
    Collection<Tool> unasked = goals ? Goals.rivals(row) : List.of(usual);
    Set<Tool> chosen = EnumSet.of(Tool.BARE, Tool.RUNTRAIL);
    chosen.addAll(tools.isEmpty() ? unasked : tools);
    // The floor is the host's own work, which only the everyday operations can do.
    if (Stream.of(Operation.values()).noneMatch(one -> one.isEveryday() && one.id().equals(row))) {
      chosen.remove(Tool.FLOOR);
    }
    return chosen;
  }

  int roundsOr(int usual) {
    return rounds > 0 ? rounds : usual;
  }

  int shrink() {
    return shrink;
  }

  int shrunk(int count) {
    return Math.max(2, count / shrink);
  }

  private void add(String word) {
    List<Tool> tool = Stream.of(Tool.values()).filter(one -> one.id().equals(word)).toList();
    List<String> named =
        Fork.words(ROWS, Clients.ROWS).stream()
            .filter(row -> (row + "-").startsWith(word + "-"))
            .toList();
    if (word.equals("goals")) {
      goals = true;
    } else if (word.matches("--rounds=[1-9]\\d{0,3}")) {
      rounds = number(word);
    } else if (word.matches("--shrink=[1-9]\\d{0,3}")) {
      shrink = number(word);
    } else if (tool.isEmpty() && named.isEmpty()) {
      throw new Failure("'" + word + "' is no row, tool or option; see --help");
    }
    tools.addAll(tool);
    rows.addAll(named);
  }

  private static int number(String option) {
    return Integer.parseInt(option.substring(option.indexOf('=') + 1));
  }
}
