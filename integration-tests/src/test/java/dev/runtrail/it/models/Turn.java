package dev.runtrail.it.models;

import static java.util.stream.Collectors.joining;

import dev.runtrail.it.models.host.Asking;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One request, and the counts of its answer, which differ from those of any other. */
record Turn(long number, String path, String body) {
  boolean streams() {
    return body.matches("(?s).*\"stream\" ?: ?true.*") || path.contains("stream");
  }

  long input() {
    return 1000 + number;
  }

  long cached() {
    return 200 + number;
  }

  /** Written to the cache, or spent on thought: what some APIs count apart. */
  long apart() {
    return 10 + number;
  }

  long output() {
    return 50 + number;
  }

  List<String> tools() {
    return List.of("read_file", "tool_" + number, "read_file");
  }

  Bill bill(String provider, String model) {
    return new Bill(provider, model, input(), cached(), output(), tools());
  }

  Bill embeddingBill(String provider) {
    return new Bill(provider, Asking.EMBEDDER, input(), null, null, List.of());
  }

  /** Each template for each tool, whose name is {@code $NAME} and whose index is {@code $I}. */
  Stream<String> forEachTool(String... templates) {
    return IntStream.range(0, tools().size())
        .boxed()
        .flatMap(
            i ->
                Stream.of(templates)
                    .map(it -> it.replace("$NAME", tools().get(i)).replace("$I", i.toString())));
  }

  String toolList(String template) {
    return forEachTool(template).collect(joining(",", "[", "]"));
  }

  static Stream<String> around(String first, Stream<String> middle, String... last) {
    return Stream.concat(Stream.concat(Stream.of(first), middle), Stream.of(last));
  }
}
