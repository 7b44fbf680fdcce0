package dev.runtrail.bench;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.DoubleFunction;

/** One thing, measured in several columns: under each {@link Tool}, or by each named command. */
final class Row {
  final String id;
  final String title;
  final DoubleFunction<String> unit;
  private final Map<Object, Samples> samples = new LinkedHashMap<>();

  Row(String id, String title) {
    this(id, title, Markdown::time);
  }

  Row(String id, String title, DoubleFunction<String> unit) {
    this.id = id;
    this.title = title;
    this.unit = unit;
  }

  Set<Object> columns() {
    return samples.keySet();
  }

  void add(Object column, double figure) {
    samples.computeIfAbsent(column, unused -> new Samples()).add(figure);
  }

  Samples under(Object column) {
    return samples.get(column);
  }

  Samples addedBy(Object column) {
    return under(column).minus(under(Tool.BARE));
  }
}
