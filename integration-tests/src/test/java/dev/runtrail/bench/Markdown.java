package dev.runtrail.bench;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/** Tables and the figures in them, to three significant digits. */
final class Markdown {
  private Markdown() {}

  /** Beside a bare column, the others show what they add. */
  static String table(List<Row> rows) {
    List<Object> columns =
        rows.stream()
            .flatMap(row -> row.columns().stream())
            .distinct()
            .sorted(
                Comparator.comparing(
                    one -> one instanceof Tool tool ? tool.ordinal() : Integer.MAX_VALUE))
            .toList();
    boolean added = columns.contains(Tool.BARE);
    return table(
        Fork.words(
            "Row",
            columns.stream().map(one -> added && one != Tool.BARE ? one + " adds" : one).toList()),
        rows.stream()
            .map(
                row ->
                    Fork.words(
                        name(row), columns.stream().map(one -> cell(row, one, added)).toList()))
            .toList());
  }

  /** Nothing, if there are no lines. */
  static String table(List<String> titles, List<List<String>> lines) {
    String header = line(titles) + "|---" + "|--:".repeat(titles.size() - 1) + "|\n";
    return lines.isEmpty()
        ? ""
        : lines.stream().map(Markdown::line).collect(Collectors.joining("", header, "\n"));
  }

  static String name(Row row) {
    return "`" + row.id + "`: " + row.title;
  }

  static String time(double nanos) {
    double size = Math.abs(nanos);
    if (size < 1e6) {
      return figure(nanos / 1e3) + " µs";
    }
    return size < 1e9 ? figure(nanos / 1e6) + " ms" : figure(nanos / 1e9) + " s";
  }

  static String size(double kilobytes) {
    return Math.abs(kilobytes) < 1024
        ? figure(kilobytes) + " KB"
        : figure(kilobytes / 1024) + " MB";
  }

  static String ratio(double ratio) {
    return Double.isFinite(ratio) ? figure(ratio) : "–";
  }

  private static String cell(Row row, Object column, boolean added) {
    if (!row.columns().contains(column)) {
      return "";
    }
    Samples samples = added && column != Tool.BARE ? row.addedBy(column) : row.under(column);
    return row.unit.apply(samples.median());
  }

  private static String line(List<String> cells) {
    return "| " + String.join(" | ", cells) + " |\n";
  }

  private static String figure(double value) {
    return BigDecimal.valueOf(value).round(new MathContext(3)).toPlainString();
  }
}
