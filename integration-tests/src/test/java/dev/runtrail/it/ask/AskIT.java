package dev.runtrail.it.ask;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runtrail.it.harness.Command;
import dev.runtrail.it.harness.Host;
import dev.runtrail.it.harness.Jdk;
import dev.runtrail.it.harness.OnEveryJdk;
import dev.runtrail.it.harness.Policies;
import dev.runtrail.it.harness.Project;
import dev.runtrail.log.Approval;
import dev.runtrail.log.PolicyViolation;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class AskIT {
  @TempDir Path scratch;

  private Host host;
  private User user;
  private Process process;
  private BufferedReader stdout;

  @AfterEach
  void leave() throws IOException {
    if (process != null) {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
    }
    if (user != null) {
      user.close();
    }
  }

  @OnEveryJdk
  void onceAlwaysOrNoWhileThePipesStayTheHosts(Jdk jdk) throws Exception {
    prepare(jdk);
    user = new User(host);
    start("write a", "write a", "write a", "write b", "write b", "piped");
    user.type("y" + user.awaitPrompt() + "\n");
    user.type("a" + user.awaitPrompt() + "\n");
    user.awaitPrompt();
    user.type("n\n");
    user.awaitPrompt();
    user.type("\n");

    assertThat(Command.await(process))
        .isEqualTo(
            new Command.Output(0, "wrote a\nwrote a\nwrote a\nrefused b\nrefused b\npiped\n", ""));
    assertThat(host.recording().all(Approval.class))
        .containsExactly(
            answer("a", true),
            answer("a", true),
            answer("a", true),
            answer("b", false),
            answer("b", false));
    assertThat(host.recording().all(PolicyViolation.class)).hasSize(2);
    assertThat(host.workspace().resolve("b")).doesNotExist();
    assertThat(user.screen())
        .contains("'ask-write' asks about this write:\n  | " + host.workspace());
    assertThat(host.recording().text()).doesNotContain("/dev/tty", "/proc/self/stat", ".asking");
    assertThat(host.logDir()).isDirectoryNotContaining("glob:**/.asking*");
  }

  @Test
  void whatWasTypedBeforeIsNoAnswerAndWhatIsTypedAfterIsTheHosts() throws Exception {
    prepare(Jdk.current());
    user = new User(host);
    start("ready");
    expect("ready");
    for (int number = 10; number < 100; number++) {
      user.type("y" + number + "\n");
    }
    user.type("y");
    order("write a", "readTerminal");
    user.awaitPrompt();
    user.type("\n");
    user.awaitPrompt();
    user.type("n\nfor the host\n");

    expect("refused a", "for the host");
  }

  @Test
  void aTerminalInRawModeWorksAndACommandStaysText() throws Exception {
    prepare(Jdk.current());
    user = new User(host, "raw", "-echo");
    start("forge", "write a");
    user.type("x\u007fy" + user.awaitPrompt() + "\r");
    user.awaitPrompt();
    user.type("\u0003");

    assertThat(Command.await(process).stdout()).isEqualTo("refused a\n");
    assertThat(user.screen())
        .doesNotContain("\u001b", "\nruntrail: type y11 to allow once, or n")
        .containsSubsequence(
            "  | true \\r\\u001b[2K\\nruntrail",
            "left out here",
            "tail\nruntrail: CAUTION",
            "allowed once");
    assertThat(user.screen().lines()).allMatch(line -> line.matches("|runtrail: .*|  \\| .{1,72}"));
    assertThat(host.recording().text()).doesNotContain("the tail");
  }

  @Test
  void threadsTakeTurnsAndShareAnAlways() throws Exception {
    prepare(Jdk.current());
    user = new User(host);
    start("start a", "start a", "start b", "waiting", "join");
    expect("waiting");
    user.type("a" + user.awaitPrompt() + "\n");
    user.awaitPrompt();
    user.type("n\n");
    order();

    assertThat(stdout.lines()).containsExactlyInAnyOrder("wrote a", "wrote a", "refused b");
    assertThat(user.screen())
        .containsOnlyOnce("allowed for the rest")
        .containsSubsequence("asks", "allowed", "asks", "refused");
  }

  @Test
  void jvmsTakeTurnsEvenAfterOneWasKilledInItsTurn() throws Exception {
    prepare(Jdk.current());
    user = new User(host);
    host.launchedBy(
        "sh",
        "-c",
        "\"$@\" 'write killed' </dev/null & read go; kill -9 $!; wait;"
            + " for f in a b; do \"$@\" \"start $f\" waiting </dev/null & done; wait",
        "sh");
    start();
    user.awaitPrompt();
    order("go");
    expect("waiting", "waiting");
    user.type("y" + user.awaitPrompt() + "\n");
    user.type("y" + user.awaitPrompt() + "\n");

    assertThat(stdout.lines()).containsExactlyInAnyOrder("wrote a", "wrote b");
    assertThat(user.screen()).containsSubsequence("killed", "asks", "allowed", "asks", "allowed");
    assertThat(host.logDir()).isDirectoryNotContaining("glob:**/.asking*");
  }

  @Test
  void anInterruptOrAnExitEndsTheWaitWithNo() throws Exception {
    prepare(Jdk.current());
    user = new User(host);
    start("start a", "start a");
    user.awaitPrompt();
    order("interrupt", "join", "joinAtExit", "start b");
    expect("refused a, interrupted", "refused a, interrupted");
    user.awaitPrompt();
    process.toHandle().destroy();

    expect("refused b");
    assertThat(user.screen()).contains("refused: the host is exiting");
    assertThat(host.recording().all(Approval.class))
        .containsExactly(answer("a", false), answer("a", false), answer("b", false));
  }

  @Test
  void aHaltRecordsTheOpenQuestionAsNo() throws Exception {
    prepare(Jdk.current());
    user = new User(host);
    start("start a");
    user.awaitPrompt();
    order("halt");

    assertThat(process.waitFor()).isZero();
    assertThat(host.recording().all(Approval.class)).containsExactly(answer("a", false));
  }

  @Test
  void noAnswerInTimeMeansNoAndLeavesNoReadBehind() throws Exception {
    prepare(Jdk.current());
    host.libraries("runtrail-runtime|/runtime/target")
        .jvmOptions(
            "--add-opens=java.base/sun.nio.fs=ALL-UNNAMED",
            "--add-opens=java.base/java.io=ALL-UNNAMED");
    user = new User(host);
    start("hurry", "readTerminal");
    expect("NO");
    user.type("for the host\n");
    expect("for the host");
    order();

    assertThat(user.screen()).contains("refused: no answer in time");
  }

  @Test
  void aBackgroundJobIsRefusedAndNotStopped() throws Exception {
    Project.assumeInstalled("bash");
    prepare(Jdk.current());
    user = new User(host, "tostop");
    host.launchedBy("bash", "-c", "set -m; \"$@\" </dev/null & wait $!", "bash")
        .arguments("write a");

    assertThat(host.run().exitCode()).isZero();
    assertThat(host.output().stdout()).isEqualTo("refused a\n");
    assertThat(user.screen()).isEmpty();
  }

  @Test
  void noTerminalMeansNo() throws Exception {
    Project.assumeInstalled("setsid");
    prepare(Jdk.current());

    assertThat(host.launchedBy("setsid").arguments("write a").record().all(Approval.class))
        .containsExactly(answer("a", false));
    assertThat(host.output()).isEqualTo(new Command.Output(0, "refused a\n", ""));
  }

  @Test
  void aRunWithoutAPolicyLoadsNothingOfIt() throws Exception {
    Path loaded = scratch.resolve("loaded");
    new Host(Jdk.current(), scratch, AskingHost.class)
        .jvmOptions("-Xlog:class+load:file=" + loaded)
        .arguments("write a")
        .record();

    assertThat(Files.readString(loaded))
        .contains("capture.Recorder")
        .doesNotContain("capture.ask.");
  }

  private void prepare(Jdk jdk) throws Exception {
    host =
        new Host(jdk, scratch, AskingHost.class)
            .agentOptions(
                Policies.option(scratch, "ask-write ask write ./**", "ask-exec ask exec true"));
  }

  private void start(String... orders) throws Exception {
    process = host.start();
    stdout = process.inputReader(UTF_8);
    if (orders.length > 0) {
      order(orders);
    }
  }

  /** With none, ends the host's input. */
  private void order(String... orders) throws IOException {
    for (String order : orders) {
      process.getOutputStream().write((order + "\n").getBytes(UTF_8));
      process.getOutputStream().flush();
    }
    if (orders.length == 0) {
      process.getOutputStream().close();
    }
  }

  private void expect(String... lines) throws IOException {
    for (String line : List.of(lines)) {
      assertThat(stdout.readLine()).isEqualTo(line);
    }
  }

  private Approval answer(String file, boolean approved) {
    return new Approval(
        "write", approved, "policy", "ask-write", host.workspace().resolve(file).toString());
  }
}
