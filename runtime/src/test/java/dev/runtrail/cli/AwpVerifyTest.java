package dev.runtrail.cli;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runtrail.TempDirForEachTry;
import dev.runtrail.log.SampleLog;
import dev.runtrail.log.Sha256;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.lifecycle.AddLifecycleHook;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Logs as other writers of the Agent World Protocol make them, and our own exports. */
@AddLifecycleHook(TempDirForEachTry.class)
class AwpVerifyTest {
  private static final String RECORD =
      "{\"ts_mono_ns\": %d, \"direction\": \"out\", \"kind\": \"control\", \"body\": {\"é\": 1.0, \"n\": NaN}%s}";

  @TempDir Path dir;

  @Test
  void anotherToolsLogIsIntactAndSaysThatItsTailIsNotCovered() throws IOException {
    for (String firstLink : List.of("", ",\"prev_hash\":null")) {
      List<String> lines = chained(firstLink);
      String head = Sha256.of(lines.get(3));

      assertThat(verify(lines))
          .isEqualTo(
              new Invocation(
                  0,
                  "✓ chain intact: 4 records, head "
                      + head
                      + "; an AWP log has no seal, so its tail is not covered\n",
                  ""));
      assertThat(Invocation.of("report verify DIR/log --head " + head, dir).exitCode()).isZero();
      verify(lines.subList(0, 3));
      assertThat(Invocation.of("report verify DIR/log --head " + head, dir).exitCode()).isOne();
    }
  }

  @Test
  void aLongNumberOrParameterBreaksNoLog() throws IOException {
    String first = RECORD.formatted(0, "");
    for (String value : List.of("7".repeat(2000), '"' + "p".repeat(21_000_000) + '"')) {
      String second = RECORD.formatted(1, ",\"prev_hash\":\"" + Sha256.of(first) + '"');
      assertThat(
              verify(List.of(first, second.replace("\"n\": NaN", "\"params\":" + value)))
                  .exitCode())
          .isZero();
    }
  }

  @Test
  void savingChangesNoVerdict() throws IOException {
    for (List<String> lines : List.of(chained(""), exported())) {
      Invocation clean = verify(lines);
      String text = String.join("\n", lines);
      for (String saved :
          List.of(
              text,
              text.replace("\n", "\r\n"),
              text.replace("\n", "\r"),
              "\uFEFF" + text,
              "\n" + text.replace("\n", "\n \t\n\n") + "\n\n")) {
        assertThat(verify(saved.getBytes(UTF_8))).isEqualTo(clean);
      }
      assertThat(verify(text.getBytes(UTF_16))).isEqualTo(clean);
    }
  }

  @Test
  void aBreakIsFoundWhereItIs() throws IOException {
    assertBroken(2, lines -> lines.set(1, lines.get(1).replace("1.0", "1")));
    assertBroken(2, lines -> lines.set(1, " " + lines.get(1)));
    assertBroken(1, lines -> lines.remove(1));
    assertBroken(0, lines -> lines.remove(0));
    assertBroken(0, lines -> lines.set(0, "spoilt"));
    assertBroken(1, lines -> Collections.swap(lines, 1, 2));
    assertBroken(1, lines -> lines.set(1, RECORD.formatted(1, "")));
    assertBroken(1, lines -> lines.set(1, lines.get(1).substring(0, 30)));
    assertBroken(3, lines -> lines.set(3, "{\"prev_hash\":\"x\"," + lines.get(3).substring(1)));
    assertBroken(3, lines -> lines.set(3, lines.get(3) + "{}"));
    assertBroken(0, lines -> lines.replaceAll(line -> line.replace(", ", ",\n")));
  }

  @Test
  void aLogThatNoLinkCoversIsNeverIntact() throws IOException {
    Invocation unchained = verify(List.of(RECORD.formatted(0, ""), RECORD.formatted(1, "")));

    assertThat(unchained.exitCode()).isEqualTo(2);
    assertThat(unchained.stderr()).contains("is an AWP log with no prev_hash");
    assertThat(verify(chained("").subList(0, 1)).exitCode()).isEqualTo(3);
  }

  @Test
  void aTornLastLineIsIncomplete() throws IOException {
    String text = String.join("\n", chained(""));

    assertThat(verify(text.substring(0, text.length() - 9).getBytes(UTF_8)).stdout())
        .startsWith("! chain incomplete after seq 2: the last line is torn");
  }

  @Test
  void anExportCoversItsOwnTail() throws IOException {
    List<String> lines = exported();
    String seal = lines.get(lines.size() - 1);
    assertThat(verify(lines).exitCode()).isZero();
    for (int kept = 1; kept < lines.size(); kept++) {
      assertThat(verify(lines.subList(0, kept)).exitCode()).isEqualTo(3);
    }
    for (int at = 0; at < seal.length(); at++) {
      lines.set(lines.size() - 1, seal.substring(0, at) + "~" + seal.substring(at + 1));
      assertThat(verify(lines).exitCode()).as(lines.get(lines.size() - 1)).isIn(1, 3);
    }
    lines.set(lines.size() - 1, seal);
    lines.add(RECORD.formatted(9, link(seal)));
    assertThat(verify(lines).stdout()).contains("follows the seal");
  }

  @Property(tries = 200, seed = "6")
  void noEditedByteOfAnExportPasses(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    byte[] text = String.join("\n", exported()).getBytes(UTF_8);
    int at = random.nextInt(text.length);
    text[at] = (byte) (text[at] == '\n' ? '~' : text[at] + 1 + random.nextInt(255));

    Invocation verdict = verify(text);

    assertThat(verdict.exitCode()).as("%s", verdict).isIn(1, 3);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"report", "report --format json", "policy suggest", "export --format awp"})
  void otherCommandsSayWhatTheyNeed(String command) throws IOException {
    verify(chained(""));
    Invocation refused = Invocation.of(command + " DIR/log", dir);

    assertThat(refused.exitCode()).isEqualTo(2);
    assertThat(refused.stdout()).isEmpty();
    assertThat(refused.stderr()).hasLineCount(1).contains("is an AWP log", "run-ID.jsonl");
  }

  private void assertBroken(int seq, Consumer<List<String>> edit) throws IOException {
    List<String> lines = chained("");
    edit.accept(lines);
    Invocation verdict = verify(lines);
    assertThat(verdict.stdout()).as("%s", verdict).startsWith("✗ chain broken at seq " + seq + ":");
    assertThat(verdict.exitCode()).isOne();
  }

  private List<String> exported() throws IOException {
    Files.writeString(
        dir.resolve("log"), new SampleLog().add(SampleLog.read("é")).end().seal().text());
    return new ArrayList<>(
        Invocation.of("export --format awp DIR/log", dir).stdout().lines().toList());
  }

  private static List<String> chained(String firstLink) {
    List<String> lines = new ArrayList<>(List.of(RECORD.formatted(0, firstLink)));
    for (int i = 1; i < 4; i++) {
      lines.add(RECORD.formatted(i, link(lines.get(i - 1))));
    }
    return lines;
  }

  private static String link(String previous) {
    return ", \"prev_hash\": \"" + Sha256.of(previous) + "\"";
  }

  private Invocation verify(List<String> lines) throws IOException {
    return verify((String.join("\n", lines) + "\n").getBytes(UTF_8));
  }

  private Invocation verify(byte[] text) throws IOException {
    Files.write(dir.resolve("log"), text);
    return Invocation.of("report verify DIR/log", dir);
  }
}
