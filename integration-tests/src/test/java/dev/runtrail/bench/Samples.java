package dev.runtrail.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleBinaryOperator;

/** One figure for each round. Arithmetic is done round by round, so that drift cancels out. */
final class Samples {
  private final List<Double> values = new ArrayList<>();

  void add(double value) {
    values.add(value);
  }

  double median() {
    List<Double> sorted = values.stream().sorted().toList();
    return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
  }

  Samples plus(Samples other) {
    return with(other, Double::sum);
  }

  Samples minus(Samples other) {
    return with(other, (mine, its) -> mine - its);
  }

  /** Nothing is a small share of a cost that was lost in the noise. */
  Samples over(Samples other) {
    return with(other, (mine, its) -> its > 0 ? mine / its : Double.POSITIVE_INFINITY);
  }

  Samples times(double factor) {
    return with(this, (mine, unused) -> mine * factor);
  }

  Samples allAt(double value) {
    return with(this, (mine, unused) -> value);
  }

  private Samples with(Samples other, DoubleBinaryOperator operator) {
    Samples result = new Samples();
    for (int round = 0; round < values.size(); round++) {
      result.add(operator.applyAsDouble(values.get(round), other.values.get(round)));
    }
    return result;
  }
}
