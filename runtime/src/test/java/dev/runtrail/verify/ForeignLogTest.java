package dev.runtrail.verify;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.runtrail.log.SampleLog;
import dev.runtrail.log.Sha256;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Logs with no {@code v}, which have no seal and take their run id from the file's name. */
class ForeignLogTest {
  private static final String LINK = "\"prevHash\":\"" + Sha256.of("id") + "\",\"seq\":0";
  private static final String START =
      "{\"type\":\"run_start\",\"z\":{\"b\":[1.50,1E21,333333333.33333329],\"a\":-0}," + LINK + "}";
  private static final String CANONICAL_START =
      "{" + LINK + ",\"type\":\"run_start\",\"z\":{\"a\":0,\"b\":[1.5,1e+21,333333333.3333333]}}";
  private static final String END =
      "{\"type\":\"run_end\",\"seq\":1,\"prevHash\":\"" + Sha256.of(CANONICAL_START) + "\"}";

  @Test
  void aLogThatDvalinCodeWroteIsIntact() throws IOException {
    Path log = SampleLog.dvalinCode();
    assertThat(Verifier.verify(log).line()).startsWith("✓ chain intact: 29 records");
    String copy = log.getFileName().toString().replace(".jsonl", " (1).jsonl.txt");
    assertThat(Verdicts.of(Files.readAllBytes(log), copy)).isEqualTo(Verifier.verify(log));
  }

  @Test
  void itEndsAtRunEndAndSaysWhatThatLeavesUncovered() throws IOException {
    assertThat(verify("run-id.jsonl", START, END).line()).contains("✓ chain intact", "no seal");
    assertThat(verify("run-id.jsonl", START).line()).contains("incomplete after seq 0: no run_end");
  }

  @Test
  void theFilesNameMustGiveTheRunId() throws IOException {
    assertThat(verify("run-other.jsonl", START, END).line()).contains("seq 0", "file's name");
    assertThatThrownBy(() -> verify("copy.jsonl", START, END))
        .isInstanceOf(NotALogException.class)
        .hasMessageContaining("run-ID.jsonl");
  }

  @Test
  void oneRecordCannotPoseAsAWholeRun() throws IOException {
    assertThat(verify("run-id.jsonl", "{" + LINK + ",\"type\":\"run_end\"}").line())
        .contains("broken at seq 0", "not a run_start");
  }

  private static Verdict verify(String name, String... lines) throws IOException {
    return Verdicts.of(Verdicts.join(List.of(lines)).getBytes(UTF_8), name);
  }
}
