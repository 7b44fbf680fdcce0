package dev.runtrail.witness;

import static dev.runtrail.log.SampleLog.RUN_ID;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runtrail.log.LogFile;
import dev.runtrail.log.SampleLog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The witness has signed the first record, and all five. */
class WitnessCheckTest {
  @TempDir Path dir;
  private Path log;
  private Path notes;
  private SampleLog sample;

  @BeforeEach
  void witnessARun() throws IOException {
    log = dir.resolve(LogFile.name(RUN_ID));
    notes = dir.resolve(LogFile.checkpointsName(RUN_ID));
    sample = new SampleLog().add(SampleLog.read("a"), SampleLog.read("b")).end().seal();
    String first = sample.lines().get(0) + "\n";
    Client.visit(dir, Client.GREETING + first);
    Client.visit(dir, Client.GREETING + sample.text().substring(first.length()));
  }

  @Test
  void aRenamedLogIsStillVouchedFor() throws IOException {
    log = Files.move(log, dir.resolve("evidence.txt"));
    assertThat(verdict())
        .startsWith("✓ chain intact: 5 records")
        .contains("the witness signed it")
        .endsWith("as run " + RUN_ID);
  }

  /** {@code report verify RUN} finds each of these, given the other run's id or a part of it. */
  @ParameterizedTest
  @ValueSource(strings = {"run-%s-.jsonl", "run-%.30s.jsonl", "%s"})
  void aNameThatOnlyResemblesAnotherRunsIsABreak(String name) throws IOException {
    log = Files.move(log, dir.resolve(name.formatted(RUN_ID.replace("ab", "cd"))));
    assertThat(verdict()).startsWith("✗").contains("named for another run");
  }

  @Test
  void everyCutIsABreak() throws IOException {
    for (int kept = 4; kept >= 0; kept--) {
      Files.write(log, sample.lines().subList(0, kept));
      assertThat(verdict()).startsWith("✗ chain broken at seq " + kept + ": the log ends here");
    }
  }

  @Test
  void aRecomputedChainIsABreak() throws IOException {
    Files.writeString(log, new SampleLog(RUN_ID, "/", "Other").end().seal().text());
    assertThat(verdict()).startsWith("✗ chain broken at seq 0: the records from here to seq 0");
  }

  @Test
  void withItsLastCheckpointRemovedALogIsNeverIntact() throws IOException {
    Files.write(notes, Files.readAllLines(notes).subList(0, 7));
    assertThat(verdict()).startsWith("✗ chain broken at seq 1: the log is sealed, but no check");
    Files.write(log, sample.lines().subList(0, 3));
    assertThat(verdict()).startsWith("! chain incomplete").contains("signed up to seq 0");
    Files.writeString(notes, "");
    assertThat(verdict()).startsWith("! chain incomplete").contains("signed none of it");
    Files.writeString(log, sample.text());
    assertThat(verdict()).startsWith("✗ chain broken at seq 0: the log is sealed");
  }

  @Test
  void checkpointsThatAreEditedForeignOrMissingVouchForNothing() throws IOException {
    assertThat(WitnessCheck.verify(log, Client.key(2).verifier(), null).line())
        .startsWith("✗")
        .contains("this key signed none");
    List<String> lines = Files.readAllLines(notes);
    lines.set(9, "4");
    Files.write(notes, lines);
    assertThat(verdict()).startsWith("✗").contains("line 8 starts a note whose signature is wrong");
    Files.delete(notes);
    assertThat(verdict()).startsWith("✗").contains("no checkpoints");
  }

  @Test
  void anotherWitnessedRunCannotStandIn() throws IOException {
    String other = RUN_ID.replace("ab", "cd");
    Client.visit(
        dir,
        Client.greeting(other, Client.SECRET) + new SampleLog(other, "/", "M").end().seal().text());
    Files.write(notes, Files.readAllBytes(dir.resolve(LogFile.checkpointsName(other))));
    assertThat(verdict()).startsWith("✗").contains("no checkpoint of this run");
    Files.write(log, Files.readAllBytes(dir.resolve(LogFile.name(other))));
    assertThat(verdict()).startsWith("✗").contains("named for another run");
  }

  private String verdict() throws IOException {
    return WitnessCheck.verify(log, Client.key(1).verifier(), null).line();
  }
}
