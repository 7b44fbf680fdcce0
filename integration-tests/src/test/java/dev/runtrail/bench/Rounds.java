package dev.runtrail.bench;

import dev.runtrail.bench.Evidence.Expected;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;

/** Runs every contestant once a round, each round starting one further on, so drift hits all. */
final class Rounds {
  /** Runs once, and returns a figure for each row. */
  interface Trial<T> {
    List<Long> run(T contestant) throws Exception;
  }

  private Rounds() {}

  static <T> List<Row> fill(int rounds, List<Row> rows, Collection<T> contestants, Trial<T> trial)
      throws Exception {
    List<String> ids = rows.stream().map(row -> row.id).distinct().toList();
    System.err.printf(
        "bench: %tT %s; rounds: %d%n",
        LocalTime.now(ZoneId.systemDefault()), String.join(", ", ids), rounds);
    List<T> order = List.copyOf(contestants);
    for (int round = 0; round < rounds; round++) {
      for (int turn = 0; turn < order.size(); turn++) {
        T contestant = order.get((round + turn) % order.size());
        List<Long> figures = trial.run(contestant);
        for (int i = 0; i < rows.size(); i++) {
          rows.get(i).add(contestant, figures.get(i));
        }
      }
    }
    return rows;
  }

  /** Each column has a trial of its own. */
  static List<Row> fill(int rounds, Row row, Map<String, Callable<Long>> columns) throws Exception {
    return fill(rounds, List.of(row), columns.keySet(), name -> List.of(columns.get(name).call()));
  }

  /** The trial counts only if the tool left its records. */
  static Trial<Tool> checked(Scratch scratch, List<Expected> expected, Trial<Fork> trial) {
    return tool -> {
      Fork fork = scratch.fork(tool);
      List<Long> figures = trial.run(fork);
      Evidence.check(fork, expected);
      return figures;
    };
  }
}
