package dev.runtrail.bench;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;

/** Tables and the figures in them, to three significant digits. */
final class Markdown {
  private Markdown() {}

  static String header(List<String> titles) {
    return row(titles) + "|---" + "|--:".repeat(titles.size() - 1) + "|\n";
  }

  static String row(List<String> cells) {
    return "| " + String.join(" | ", cells) + " |\n";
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

  /** There is none where a cost is lost in the noise. */
  static String ratio(double part, double whole) {
    return part > 0 && whole > 0 ? figure(part / whole) + "×" : "–";
  }

  private static String figure(double value) {
    return BigDecimal.valueOf(value).round(new MathContext(3)).toPlainString();
  }
}
