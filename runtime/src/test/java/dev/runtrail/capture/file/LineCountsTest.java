package dev.runtrail.capture.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runtrail.capture.Binary;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class LineCountsTest {
  @Property(seed = "1", tries = 5000)
  void isTheMinimalDiff(@ForAll("texts") String before, @ForAll("texts") String after) {
    assertIsTheMinimalDiff(before, after);
  }

  @Property(seed = "2", tries = 150)
  void isTheMinimalDiffAfterBlocksAreMovedCopiedAndCut(@ForAll Random random) {
    int distinct = 2 << random.nextInt(10);
    List<String> before =
        random.ints(random.nextInt(900), 0, distinct).mapToObj(i -> i + "\n").toList();
    List<String> after = new ArrayList<>(before);
    for (int edits = random.nextInt(6); edits > 0; edits--) {
      int from = random.nextInt(after.size() + 1);
      List<String> block = after.subList(from, Math.min(after.size(), from + random.nextInt(400)));
      switch (random.nextInt(4)) {
        case 0 -> block.clear();
        case 1 -> Collections.shuffle(block, random);
        case 2 -> Collections.rotate(after, block.size());
        default -> after.addAll(random.nextInt(after.size() + 1), List.copyOf(block));
      }
    }

    assertIsTheMinimalDiff(String.join("", before), String.join("", after));
  }

  private static void assertIsTheMinimalDiff(String before, String after) {
    List<String> a = lines(before);
    List<String> b = lines(after);
    int[][] common = new int[a.size() + 1][b.size() + 1];
    for (int i = 0; i < a.size(); i++) {
      for (int j = 0; j < b.size(); j++) {
        common[i + 1][j + 1] =
            a.get(i).equals(b.get(j))
                ? common[i][j] + 1
                : Math.max(common[i][j + 1], common[i + 1][j]);
      }
    }
    int kept = common[a.size()][b.size()];

    assertThat(between(before, after))
        .isEqualTo(new LineCounts(b.size() - kept, a.size() - kept, false));
  }

  @Provide
  Arbitrary<String> texts() {
    return Arbitraries.of("a\n", "b\n", "c\n", "\n", "a", "\r\n")
        .list()
        .ofMaxSize(40)
        .map(parts -> String.join("", parts));
  }

  @Test
  void aLastLineWithoutItsNewlineIsAnotherLine() {
    assertThat(between("a\nb", "a\nb\n")).isEqualTo(new LineCounts(1, 1, false));
  }

  @Test
  void scatteredEditsInALargeFileAreExact() {
    List<String> before = numbered(100_000);
    List<String> after = new ArrayList<>(before);
    for (int i = 0; i < after.size(); i += 200) {
      Collections.swap(after, i, i + 1);
      after.set(i + 100, "new\n");
    }

    assertThat(between(String.join("", before), String.join("", after)))
        .isEqualTo(new LineCounts(1000, 1000, false));
  }

  @Test
  void aReversalOfThirtyThousandLinesIsExact() {
    List<String> reversed = new ArrayList<>(numbered(30_000));
    Collections.reverse(reversed);

    assertThat(between(String.join("", numbered(30_000)), String.join("", reversed)))
        .isEqualTo(new LineCounts(29_999, 29_999, false));
  }

  @Test
  void aShuffleIsPastTheBudget() {
    List<String> shuffled = new ArrayList<>(numbered(100_000));
    Collections.shuffle(shuffled, new Random(1));

    assertThat(between(String.join("", numbered(100_000)), String.join("", shuffled)).approximate())
        .isTrue();
  }

  @Test
  void aFewLinesAgainstVeryManyAreCounted() {
    LineCounts counts = between("b\na\nb\n", "a\nb\n".repeat(500_000) + "a\n");

    assertThat(counts.added()).isEqualTo(999_998);
    assertThat(counts.removed()).isZero();
  }

  @Test
  void onlyAnEarlyNulMakesAFileBinary() {
    assertThat(Binary.isMarked(new byte[] {1, 0}, 2, 7998)).isTrue();
    assertThat(Binary.isMarked(new byte[] {1, 0}, 2, 7999)).isFalse();
  }

  private static List<String> numbered(int count) {
    return IntStream.range(0, count).mapToObj(i -> "line " + i + "\n").toList();
  }

  private static List<String> lines(String text) {
    return text.isEmpty() ? List.of() : List.of(text.split("(?<=\n)"));
  }

  private static LineCounts between(String before, String after) {
    return LineCounts.between(before.getBytes(UTF_8), after.getBytes(UTF_8));
  }
}
