package dev.runtrail.bench;

import java.util.EnumMap;
import java.util.Map;
import java.util.function.DoubleFunction;

/** One thing measured under every chosen tool. */
final class Row {
  final String id;
  final String title;
  final DoubleFunction<String> unit;
  private final Map<Tool, Samples> samples = new EnumMap<>(Tool.class);

  Row(String id, String title, DoubleFunction<String> unit) {
    this.id = id;
    this.title = title;
    this.unit = unit;
  }

  Samples under(Tool tool) {
    return samples.computeIfAbsent(tool, unused -> new Samples());
  }

  double addedBy(Tool tool) {
    return under(tool).median() - under(Tool.BARE).median();
  }
}
