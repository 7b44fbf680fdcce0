package dev.runtrail.bench;

import java.util.ArrayList;
import java.util.List;

/** Measures the chosen rows of one table, each in a scratch folder of its own. */
final class Table {
  /** Takes the row's id and how large its input is. */
  interface Measurement {
    List<Row> run(Scratch scratch, String id, int size) throws Exception;
  }

  private final Selection selection;
  private final List<Row> rows = new ArrayList<>();

  Table(Selection selection) {
    this.selection = selection;
  }

  Table add(String id, int size, Measurement measurement) throws Exception {
    if (selection.has(id)) {
      try (Scratch scratch = new Scratch()) {
        rows.addAll(measurement.run(scratch, id, selection.shrunk(size)));
      }
    }
    return this;
  }

  /** Adds {@code NAME-small} and {@code NAME-large}. */
  Table pair(String name, int small, int large, Measurement measurement) throws Exception {
    return add(name + "-small", small, measurement).add(name + "-large", large, measurement);
  }

  List<Row> rows() {
    return rows;
  }
}
