package dev.runtrail.it.witness;

import static dev.runtrail.it.witness.Puppet.tell;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runtrail.it.harness.Cli;
import dev.runtrail.it.harness.Command;
import dev.runtrail.it.harness.Command.Output;
import dev.runtrail.it.harness.Jdk;
import dev.runtrail.it.harness.OnEveryJdk;
import dev.runtrail.it.harness.Project;
import dev.runtrail.it.harness.Recording;
import dev.runtrail.log.Gap;
import dev.runtrail.verify.Verifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class RunAsWitnessIT {
  private static final Jdk JDK = Jdk.current();
  private static final String RESTORED = "✗ the log was changed, and has been restored";

  @TempDir Path dir;

  @OnEveryJdk
  void aLogThatAChildRewroteIsRestored(Jdk jdk) throws Exception {
    Process run = run(jdk, "\"$@\" | cat; exit 7");
    tell(run, "write loot");
    assertThat(tell(run, Forger.order(dir.resolve("logs")))).isEqualTo("forged");
    Output output = Command.await(run);

    Recording restored = onlyLog();
    assertThat(output.exitCode()).isEqualTo(7);
    assertThat(output.stderr()).contains(RESTORED).endsWith(restored.verdict().line() + "\n");
    assertThat(restored.text()).contains("/loot", "\"op\":\"shell_exec\"");
    Path forged = Path.of(output.stderr().replaceAll("(?s).*the changed one is (\\S+).*", "$1"));
    assertThat(Verifier.verify(forged).exitCode()).as("plain verify is fooled").isZero();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "sed -i '$d' $log",
        "echo '{}' >> $log",
        "rm -r logs",
        "rm $log; mkfifo $log",
        "mv $log elsewhere; ln -s ../elsewhere $log"
      })
  void soIsOneThatWasCutExtendedOrRemoved(String damage) throws Exception {
    Output output =
        Command.await(run(JDK, "\"$@\"; log=$(ls logs/run-*); cp $log true; " + damage));

    assertThat(output.stderr()).contains(RESTORED, "✓ chain intact");
    assertThat(onlyLog().file()).hasSameBinaryContentAs(dir.resolve("true"));
    assertThat(Files.isSymbolicLink(onlyLog().file())).isFalse();
  }

  @Test
  void whatWasReceivedIsSavedElsewhereIfTheFolderIsBlocked() throws Exception {
    List<String> words = words(JDK, "\"$@\"; cp logs/run-* true; rm -r logs; touch logs");
    words.add(1, "-Djava.io.tmpdir=" + dir);
    String stderr = Command.run(dir, Map.of(), words).stderr();

    assertThat(stderr).contains("cannot be restored", "what run received is in");
    assertThat(Path.of(stderr.replaceAll("(?s).*received is in (\\S+).*", "$1")))
        .hasSameBinaryContentAs(dir.resolve("true"));
  }

  @Test
  void whateverFollowsAKilledJvmsLastLineIsNotVouchedFor() throws Exception {
    Process run = run(JDK, "\"$@\"; for log in logs/run-*; do echo rubbish >> $log; done");
    tell(run, "sh kill -9 $PPID; echo killed");

    assertThat(Command.await(run).stderr()).contains("the rest is not witnessed");
  }

  @Test
  void aChangedCopyIsNeverPassedOffAsTheLog() throws Exception {
    String both = "for f in logs/run-* $(find /proc/$PPID/fd -lname '*/.copy-*'); do : > $f; done";
    Output output = Command.await(run(JDK, "\"$@\"; " + both));

    assertThat(output.stderr()).contains("cannot be restored", "as received: ✓ chain intact");
    assertThat(onlyLog().text()).isEmpty();
  }

  @Test
  void aJvmThatOutlivesRunIsNotHarmed() throws Exception {
    String daemon =
        "mkfifo orders; (while [ ! -e over ]; do sleep 0.1; done; echo read 30000; echo sh true)"
            + " > orders 2> /dev/null & (\"$@\" < orders > said 2> errors; touch ended) > /dev/null 2>&1 &"
            + " until grep -qs run_start logs/run-*; do sleep 0.1; done; sleep 0.5";
    Output output = Command.await(run(JDK, daemon));
    assertThat(output.stderr()).contains("! chain incomplete").doesNotContain("changed");

    Files.createFile(dir.resolve("over"));
    while (!Files.exists(dir.resolve("ended"))) {
      Thread.sleep(100);
    }
    assertThat(dir.resolve("said")).hasContent("done\ndone\n");
    assertThat(Files.readString(dir.resolve("errors"))).startsWith("Picked up").hasLineCount(1);
    assertThat(onlyLog().verdict().exitCode()).isZero();
    assertThat(onlyLog().all(Gap.class)).isEmpty();
  }

  /** A sandbox hides the socket's folder, or forbids the connection. */
  @ParameterizedTest
  @ValueSource(strings = {"rm -r \"${socket%/*}\"", "rm \"$socket\"; touch \"$socket\""})
  void aJvmThatCannotReachRunIsRecordedAllTheSame(String sandbox) throws Exception {
    Process run = run(JDK, "socket=${JAVA_TOOL_OPTIONS##*runWitness=}; " + sandbox + "; \"$@\"");
    assertThat(tell(run, "sh true")).isEqualTo("done");

    assertThat(Command.await(run).stderr())
        .hasLineCount(2)
        .contains(onlyLog().verdict().line() + "; not witnessed", "✓ chain intact");
  }

  @Test
  void itNeedsNoTemporaryFolderAndLeavesNothingBehind() throws Exception {
    List<String> words = words(JDK, "\"$@\"");
    words.add(1, "-Djava.io.tmpdir=/proc");

    assertThat(Command.run(dir, Map.of(), words).stderr())
        .endsWith(onlyLog().verdict().line() + "\n");
    assertThat(dir.resolve("logs").toFile().list()).hasSize(2);
  }

  @Test
  void itCanNameAnotherWitnessToo() throws Exception {
    List<String> words = words(JDK, "\"$@\"; rm logs/run-*.jsonl");
    words.add(words.indexOf("--"), "--witness=socket");
    assertThat(Command.run(dir, Map.of(), words).stderr())
        .startsWith("runtrail: cannot reach the witness")
        .hasLineCount(1);

    try (Witness witness = new Witness(dir)) {
      assertThat(Command.run(dir, Map.of(), words).stderr()).contains(RESTORED);
      assertThat(witness.verify(onlyLog().file()).exitCode()).isZero();
    }
  }

  /** In the script, {@code "$@"} is a {@link Puppet}. */
  private Process run(Jdk jdk, String script) throws Exception {
    return Command.start(dir, Map.of(), words(jdk, script));
  }

  private static List<String> words(Jdk jdk, String script) {
    List<String> words = Cli.words(jdk, "run", "--dir", "logs", "--", "sh", "-c", script, "sh");
    words.addAll(List.of(jdk.tool("java"), "-cp", Project.TEST_CLASSES, Puppet.class.getName()));
    return words;
  }

  private Recording onlyLog() throws Exception {
    List<Recording> logs = Recording.allIn(dir.resolve("logs"));
    assertThat(logs).hasSize(1);
    return logs.get(0);
  }
}
