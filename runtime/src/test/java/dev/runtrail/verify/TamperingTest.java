package dev.runtrail.verify;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runtrail.log.SampleLog;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

/** No edit, cut, insertion or swap of a sealed log exits 0. */
class TamperingTest {
  private final List<String> lines = Verdicts.sealedLines();
  private final byte[] bytes = Verdicts.join(lines).strip().getBytes(UTF_8);

  TamperingTest() throws IOException {
    assertThat(exitCode(bytes)).isZero();
  }

  @Test
  void everyCutIsIncomplete() throws IOException {
    for (int length = 0; length < bytes.length; length++) {
      assertThat(exitCode(Arrays.copyOf(bytes, length))).as("%d bytes", length).isEqualTo(3);
    }
  }

  @Test
  void everyFlippedBitShows() throws IOException {
    for (int bit = 0; bit < 8 * bytes.length; bit++) {
      byte[] edited = bytes.clone();
      edited[bit / 8] ^= (byte) (1 << (bit % 8));
      assertThat(exitCode(edited)).as("bit %d", bit).isNotZero();
    }
  }

  @Property(seed = "6")
  void anySpliceShows(
      @ForAll @IntRange(max = 100_000) int where,
      @ForAll @IntRange(max = 300) int removed,
      @ForAll @Size(max = 3) List<@IntRange(min = '!', max = '~') Integer> inserted)
      throws IOException {
    String text = new String(bytes, UTF_8);
    int from = where % text.length();
    StringBuilder edited = new StringBuilder(text.substring(0, from));
    inserted.forEach(edited::appendCodePoint);
    edited.append(text.substring(Math.min(from + removed, text.length())));
    Assume.that(!text.contentEquals(edited));
    assertThat(exitCode(edited.toString().getBytes(UTF_8))).isNotZero();
  }

  @Property(seed = "7")
  void anyOtherSequenceOfItsLinesShows(
      @ForAll @Size(max = 8) List<@IntRange(max = 4) Integer> order) throws IOException {
    List<String> rearranged = order.stream().map(lines::get).toList();
    Assume.that(!rearranged.equals(lines));
    assertThat(exitCode(rearranged)).isNotZero();
  }

  @Test
  void everySwapAndRepeatIsBroken() throws IOException {
    for (int i = 0; i < lines.size(); i++) {
      for (int j = 0; j < i; j++) {
        List<String> swapped = new ArrayList<>(lines);
        Collections.swap(swapped, i, j);
        assertThat(exitCode(swapped)).isOne();
      }
      List<String> repeated = new ArrayList<>(lines);
      repeated.add(i, lines.get(i));
      assertThat(exitCode(repeated)).isOne();
    }
  }

  @Test
  void noCutCanPoseAsAnotherToolsLog() throws IOException {
    String bare = lines.get(0).replace(",\"v\":1", "");
    for (String first :
        List.of(
            bare, bare.replaceAll("\"runId\":\"[^\"]+\",", ""), bare.replace("_start", "_end"))) {
      lines.set(0, first);
      for (int kept = 1; kept <= lines.size(); kept++) {
        assertThat(exitCode(lines.subList(0, kept))).isNotZero();
      }
    }
  }

  private static int exitCode(List<String> lines) throws IOException {
    return exitCode(Verdicts.join(lines).getBytes(UTF_8));
  }

  private static int exitCode(byte[] log) throws IOException {
    try {
      return Verdicts.of(log, "run-" + SampleLog.RUN_ID + ".jsonl").exitCode();
    } catch (NotALogException e) {
      return 2;
    }
  }
}
