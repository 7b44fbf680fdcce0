package dev.runtrail.bench;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Repeated measurements of one thing. */
final class Samples {
  private final List<Long> values = new ArrayList<>();

  void add(long value) {
    values.add(value);
  }

  double median() {
    List<Long> sorted = values.stream().sorted().toList();
    return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2.0;
  }

  /** Every contestant once a round, each round starting one further on, so that drift hits all. */
  static <T> List<T> interleave(Collection<T> contestants, int rounds) {
    List<T> list = List.copyOf(contestants);
    List<T> turns = new ArrayList<>();
    for (int round = 0; round < rounds; round++) {
      for (int i = 0; i < list.size(); i++) {
        turns.add(list.get((round + i) % list.size()));
      }
    }
    return turns;
  }
}
