package dev.runtrail.bench;

import static dev.runtrail.bench.Tool.BARE;
import static dev.runtrail.bench.Tool.FLOOR;
import static dev.runtrail.bench.Tool.JFR;
import static dev.runtrail.bench.Tool.OTEL;
import static dev.runtrail.bench.Tool.RUNTRAIL;
import static dev.runtrail.bench.Tool.STRACE;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** What Runtrail may cost. Each goal is a limit on a ratio, of which the rounds' median counts. */
final class Goals {
  /** The base is mostly of the figure's own row. */
  private record Goal(
      String row,
      String words,
      double limit,
      Tool rival,
      Function<Row, Samples> figure,
      String baseRow,
      Function<Row, Samples> base) {}

  private static final double REAL_WORK_NANOS = 10e9;
  private static final List<String> REAL_WORK = List.of("build-large", "checkout", "agent-run");
  private static final List<Goal> ALL = new ArrayList<>();

  static {
    adds("startup", 0.5, JFR);
    adds("startup", 0.1, OTEL);
    addsAtMost("memory", "24 MB", 24 * 1024);
    adds("memory", 0.5, JFR);
    for (String read : List.of("read-small", "read-again")) {
      adds(read, 0.25, STRACE);
      takes(read, 2, FLOOR, "the floor");
    }
    for (String row : List.of("write-new", "write-edit", "process")) {
      adds(row, 0.25, STRACE);
    }
    adds("http-small", 0.5, OTEL);
    addsAtMost("http-large", "10 ms", 10e6);
    ALL.add(
        new Goal(
            "http-huge",
            "Added, to ten times the 1 MB prompt's",
            1.2,
            BARE,
            row -> row.addedBy(RUNTRAIL),
            "http-large",
            row -> row.addedBy(RUNTRAIL).times(10)));
    REAL_WORK.forEach(row -> takes(row, 1.03, BARE, "bare"));
    reads("log-large", Logs.VERIFY, "4 SHA-256s and a JVM's start", Goals::fourDigests);
    Logs.COMMANDS.forEach(command -> writes("log-large", command));
    writes("bundle-large", Logs.DATASET);
  }

  private Goals() {}

  static boolean need(String row) {
    return !rivals(row).isEmpty();
  }

  static List<Tool> rivals(String row) {
    return ALL.stream().filter(goal -> goal.row.equals(row)).map(Goal::rival).toList();
  }

  /** Has the goals that these rows can judge. */
  static String table(List<Row> rows) {
    Map<String, Row> byId = new HashMap<>();
    rows.forEach(row -> byId.putIfAbsent(row.id, row));
    List<List<String>> lines =
        ALL.stream()
            .filter(goal -> byId.containsKey(goal.row) && byId.containsKey(goal.baseRow))
            .filter(goal -> goal.rival == BARE || byId.get(goal.row).columns().contains(goal.rival))
            .map(goal -> judge(goal, byId.get(goal.row), byId.get(goal.baseRow)))
            .toList();
    return Markdown.table(
        List.of("Row", "Ratio of", "Runtrail", "Compared with", "Ratio", "Limit", "Result"), lines);
  }

  private static List<String> judge(Goal goal, Row row, Row baseRow) {
    Samples figure = goal.figure.apply(row);
    Samples base = goal.base.apply(baseRow);
    double ratio = figure.over(base).median();
    boolean brief = REAL_WORK.contains(goal.row) && base.median() < REAL_WORK_NANOS;
    return List.of(
        Markdown.name(row),
        goal.words,
        row.unit.apply(figure.median()),
        row.unit.apply(base.median()),
        Markdown.ratio(ratio),
        BigDecimal.valueOf(goal.limit).stripTrailingZeros().toPlainString(),
        (ratio <= goal.limit ? "holds" : "**missed**") + (brief ? ", in under 10 s" : ""));
  }

  private static void adds(String id, double limit, Tool rival) {
    String words = "Added, to " + rival + "'s";
    ALL.add(
        new Goal(
            id, words, limit, rival, row -> row.addedBy(RUNTRAIL), id, row -> row.addedBy(rival)));
  }

  private static void addsAtMost(String id, String words, double amount) {
    Function<Row, Samples> base = row -> row.under(BARE).allAt(amount);
    ALL.add(new Goal(id, "Added, to " + words, 1, BARE, row -> row.addedBy(RUNTRAIL), id, base));
  }

  private static void takes(String id, double limit, Tool rival, String words) {
    Function<Row, Samples> base = row -> row.under(rival);
    ALL.add(new Goal(id, "Total, to " + words, limit, rival, row -> row.under(RUNTRAIL), id, base));
  }

  private static void writes(String id, String command) {
    reads(
        id,
        Logs.column(command),
        "twice verify and the writing",
        row -> row.under(Logs.VERIFY).times(2).plus(row.under(Logs.writing(command))));
  }

  private static void reads(String id, String column, String words, Function<Row, Samples> budget) {
    ALL.add(new Goal(id, column + ", to " + words, 1, BARE, row -> row.under(column), id, budget));
  }

  private static Samples fourDigests(Row log) {
    Samples start = log.under(Logs.START);
    return log.under(Logs.DIGEST).minus(start).times(4).plus(start);
  }
}
