package dev.runtrail.capture.carry;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Bounds the error rates on this project's source, or only prints them for {@code -Dtree}. */
class AccuracyTest {
  private static final int MOST_READ = 1000;

  private static final String FILLER = Known.prose(1, 200);

  private final Random random = new Random(3);
  private final Known known = new Known();
  private final Map<String, int[]> wrongOfAll = new LinkedHashMap<>();

  @Test
  void filesAreFoundAndOthersAreNot() throws IOException {
    List<Path> files = sources(Path.of(System.getProperty("tree", "src/main")));
    int half = Math.min(MOST_READ, files.size() / 2);
    for (Path file : files.subList(0, half)) {
      known.read(file.toString(), Files.readString(file));
    }

    for (Path file : files.subList(0, half)) {
      String text = Files.readString(file);
      List<String> found = known.pathsInPrompt(text);
      count("missed whole", !found.contains(file.toString()));
      miss("missed numbered and escaped twice", file, Known.json(Known.numbered(text, "%6d\t")));
      for (int lines : new int[] {40, 20, 10, 5}) {
        String excerpt = excerpt(text, lines);
        if (excerpt != null) {
          miss("missed " + lines + " lines", file, excerpt);
          miss("missed " + lines + " lines inside a long text", file, FILLER + excerpt + FILLER);
        }
      }
      count("a read file named another", found.stream().anyMatch(p -> !p.equals(file.toString())));
    }
    for (Path file : files.subList(half, 2 * half)) {
      count("an unread file named one", !known.inPrompt(Files.readString(file)).isEmpty());
    }

    wrongOfAll.forEach((what, n) -> System.out.println(what + ": " + n[0] + " of " + n[1]));
    if (System.getProperty("tree") != null) {
      return;
    }
    assertThat(known.contents.forgotSome()).isFalse();
    assertThat(rate("missed whole")).isLessThan(0.02);
    assertThat(rate("missed numbered and escaped twice")).isLessThan(0.02);
    assertThat(rate("missed 20 lines")).isLessThan(0.15);
    assertThat(rate("a read file named another")).isLessThan(0.02);
    assertThat(rate("an unread file named one")).isLessThan(0.1);
  }

  private List<Path> sources(Path tree) throws IOException {
    try (Stream<Path> all = Files.walk(tree)) {
      List<Path> files =
          new ArrayList<>(
              all.filter(file -> file.toString().matches(".*\\.(java|kt|py|js|ts|go|rs)"))
                  .filter(file -> file.toFile().isFile() && file.toFile().length() > 200)
                  .sorted()
                  .toList());
      Collections.shuffle(files, random);
      return files;
    }
  }

  /** Lines from after the boilerplate, or null if there are too few. */
  private String excerpt(String text, int length) {
    byte[] bytes = text.getBytes(ISO_8859_1);
    List<String> lines = text.substring(Preamble.length(bytes, bytes.length)).lines().toList();
    if (lines.size() <= length) {
      return null;
    }
    int start = random.nextInt(lines.size() - length);
    return Known.numbered(String.join("\n", lines.subList(start, start + length)), "%d: ");
  }

  private void miss(String what, Path file, String quoted) {
    count(what, !known.pathsInPrompt(quoted).contains(file.toString()));
  }

  private void count(String what, boolean wrong) {
    int[] counts = wrongOfAll.computeIfAbsent(what, unused -> new int[2]);
    counts[0] += wrong ? 1 : 0;
    counts[1]++;
  }

  private double rate(String what) {
    return (double) wrongOfAll.get(what)[0] / wrongOfAll.get(what)[1];
  }
}
