package dev.runtrail.capture.witness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class BacklogTest {
  private long now;
  private final Backlog backlog = new Backlog(new Patience(() -> now));
  private final ByteArrayOutputStream log = new ByteArrayOutputStream();

  @BeforeEach
  void greet() {
    backlog.confirm(0);
  }

  @Test
  void whatWasNotConfirmedIsOfferedAgain() throws Exception {
    add("one\n");
    add("two\n");
    assertThat(backlog.nextBatch()).asString(UTF_8).isEqualTo("one\ntwo\n");
    backlog.confirm(4);
    assertThat(backlog.nextBatch()).asString(UTF_8).isEqualTo("two\n");
  }

  @Test
  void aLineThatTheLogRefusedIsNeverSent() throws Exception {
    OutputStream full = OutputStream.nullOutputStream();
    full.close();
    assertThatIOException().isThrownBy(() -> backlog.add(new byte[] {'x', '\n'}, 0, 2, full));
    add("kept\n");
    assertThat(backlog.nextBatch()).asString(UTF_8).isEqualTo("kept\n");
  }

  @Test
  void aWitnessThatOnlyTricklesFailsAndOneThatCatchesUpIsForgiven() throws Exception {
    add("x\n".repeat(30));
    for (int second = 0; second < 20; second++) {
      assertThat(backlog.failure()).isNull();
      backlog.confirm(2L * second);
      pass(1);
    }
    assertThat(backlog.failure()).isEqualTo("it does not answer");
    backlog.confirm(60);
    assertThat(backlog.failure()).isNull();
  }

  @Test
  void timeForWhichTheJvmWasSuspendedIsNotTheWitnesssFault() {
    backlog.troubled("it hung up");
    pass(3600);
    assertThat(backlog.failure()).isNull();
  }

  @Test
  void aLongAbsenceCostsBoundedMemoryAndNoLineOfTheLog() throws Exception {
    backlog.troubled("it hung up");
    for (int second = 0; second < 5; second++) {
      pass(1);
    }
    for (int mebibytes = 0; mebibytes < 9; mebibytes++) {
      add("x".repeat((1 << 20) - 1) + "\n");
    }
    backlog.confirm(0);
    assertThat(backlog.failure()).contains("too many records");
    assertThat(log.size()).isEqualTo(9 << 20);
  }

  @Test
  void aWitnessThatLostWhatItConfirmedCannotResume() throws Exception {
    add("one\n");
    backlog.confirm(4);
    backlog.confirm(0);
    assertThat(backlog.isAbandoned()).isTrue();
  }

  private void add(String line) throws IOException {
    backlog.add(line.getBytes(UTF_8), 0, line.length(), log);
  }

  private void pass(long seconds) {
    now += TimeUnit.SECONDS.toNanos(seconds);
    backlog.review();
  }
}
