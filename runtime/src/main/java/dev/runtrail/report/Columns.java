package dev.runtrail.report;

import java.util.List;

/** Lines up rows of text. A row's last cell runs on, so a row of one cell is a remark. */
final class Columns {
  private static final int WIDEST = 48;
  private static final int GUTTER = 2;

  private Columns() {}

  static List<String> align(List<List<String>> rows) {
    int[] widths = new int[rows.stream().mapToInt(List::size).max().orElse(0)];
    for (List<String> row : rows) {
      for (int i = 0; i < row.size() - 1; i++) {
        widths[i] = Math.max(widths[i], Math.min(row.get(i).length(), WIDEST));
      }
    }
    return rows.stream().map(row -> line(row, widths)).toList();
  }

  private static String line(List<String> row, int[] widths) {
    StringBuilder line = new StringBuilder();
    for (int i = 0; i < row.size(); i++) {
      String cell = row.get(i);
      line.append(cell);
      if (widths[i] > 0) {
        line.append(" ".repeat(Math.max(widths[i] - cell.length(), 0) + GUTTER));
      }
    }
    return line.toString().stripTrailing();
  }
}
