package dev.runtrail.bench;

import dev.runtrail.bench.Evidence.Expected;
import java.io.IOException;
import java.util.List;

/** Runs a trial under each tool in turn, and counts it only if the tool left its records. */
final class Rounds {
  /** Runs a host once, and returns a figure for each of its rows. */
  interface Trial {
    List<Long> run(Fork fork) throws IOException;
  }

  private Rounds() {}

  static void fill(
      Selection selection, int usualRounds, List<Row> group, List<Expected> expected, Trial trial)
      throws IOException {
    int rounds = selection.roundsOr(usualRounds);
    Bench.announce(group.stream().map(row -> row.id).distinct().toList(), rounds);
    if (selection.tools().contains(Tool.OTEL)) {
      Tool.fetchOtel();
    }
    // Otherwise the first tool would pay for a cold endpoint and a cold page cache.
    try (Fork warmUp = new Fork(Tool.BARE)) {
      trial.run(warmUp);
    }
    for (Tool tool : Samples.interleave(selection.tools(), rounds)) {
      try (Fork fork = new Fork(tool)) {
        List<Long> figures = trial.run(fork);
        Evidence.check(fork, expected);
        for (int i = 0; i < group.size(); i++) {
          group.get(i).under(tool).add(figures.get(i));
        }
      }
    }
  }
}
