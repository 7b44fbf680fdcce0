package dev.runtrail.capture.carry;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.runtrail.capture.errand.Errands;
import dev.runtrail.log.Carried;
import dev.runtrail.log.Hasher;
import dev.runtrail.log.WatchGlobs;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Files that a run has read, and the ways in which agents quote them. */
final class Known {
  private static final int PIECE = 64 << 10;

  final Contents contents;

  Known(Errands errands, long memory) {
    contents = new Contents(errands, memory);
  }

  Known(long memory) {
    this(new Errands(), memory);
  }

  Known() {
    this(64 << 20);
  }

  Known read(String path, String text) {
    return read(path, text.getBytes(UTF_8));
  }

  Known read(String path, byte[] bytes) {
    String hash = Hasher.plain().update(bytes).finish();
    var learning = contents.learn(path, hash, bytes.length, WatchGlobs.DEFAULT.matches(path), 0);
    if (learning != null) {
      for (int at = 0; at < bytes.length; at += PIECE) {
        byte[] piece = Arrays.copyOfRange(bytes, at, Math.min(bytes.length, at + PIECE));
        if (!learning.accept(piece, piece.length)) {
          break;
        }
      }
      learning.finish();
    }
    return this;
  }

  List<Carried> inBody(byte[] body) {
    RequestSearch search = contents.search();
    search.accept(body, 0, body.length);
    return search.finish();
  }

  List<Carried> inPrompt(String text) {
    return inBody(("{\"messages\":[{\"content\":" + json(text) + "}]}").getBytes(UTF_8));
  }

  List<String> pathsInPrompt(String text) {
    return inPrompt(text).stream().map(Carried::path).toList();
  }

  static String prose(int seed, int lines) {
    Random random = new Random(seed * 7919L);
    return IntStream.range(0, lines * 6)
        .mapToObj(
            i -> "w" + Integer.toString(random.nextInt(1 << 28), 36) + (i % 6 == 5 ? ";\n" : " "))
        .collect(Collectors.joining());
  }

  static String json(String text) {
    return '"' + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + '"';
  }

  static String numbered(String text, String format) {
    List<String> lines = text.lines().toList();
    return IntStream.range(0, lines.size())
        .mapToObj(i -> format.formatted(i + 1) + lines.get(i) + "\n")
        .collect(Collectors.joining());
  }
}
