package dev.runtrail.it.harness;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A log's text after one change. */
public record Tampering(String what, String text) {

  /** Each character replaced with another. */
  public static Stream<Tampering> edits(String log) {
    return IntStream.range(0, log.length())
        .mapToObj(
            at -> {
              char other = log.charAt(at) == '1' ? '2' : '1';
              return new Tampering(
                  "edit at " + at, log.substring(0, at) + other + log.substring(at + 1));
            });
  }

  /** The file ended at each character, and each run of whole lines taken out. */
  public static Stream<Tampering> cuts(String log) {
    return Stream.concat(
        IntStream.range(0, log.stripTrailing().length())
            .mapToObj(at -> new Tampering("cut at " + at, log.substring(0, at))),
        pairs(
            log,
            "cut",
            (lines, from, to) ->
                lines.subList(Math.min(from, to), Math.max(from, to) + 1).clear()));
  }

  /** A copy of each line, before and after each line. */
  public static Stream<Tampering> insertions(String log) {
    return Stream.concat(
        pairs(log, "insert before", (lines, from, to) -> lines.add(to, lines.get(from))),
        pairs(log, "insert after", (lines, from, to) -> lines.add(to + 1, lines.get(from))));
  }

  /** Each line exchanged with each other one. */
  public static Stream<Tampering> swaps(String log) {
    return pairs(log, "swap", Collections::swap).filter(swap -> !swap.text.equals(log));
  }

  private interface Change {
    void apply(List<String> lines, int from, int to);
  }

  private static Stream<Tampering> pairs(String log, String name, Change change) {
    List<String> original = log.lines().map(line -> line + "\n").toList();
    int size = original.size();
    return IntStream.range(0, size * size)
        .mapToObj(
            pair -> {
              List<String> lines = new ArrayList<>(original);
              change.apply(lines, pair / size, pair % size);
              return new Tampering(
                  name + " " + pair / size + ", " + pair % size, String.join("", lines));
            });
  }
}
