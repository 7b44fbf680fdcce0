package dev.runtrail.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runtrail.it.harness.Cli;
import dev.runtrail.it.harness.Command;
import dev.runtrail.it.harness.Command.Output;
import dev.runtrail.it.harness.Jdk;
import dev.runtrail.it.harness.OnEveryJdk;
import dev.runtrail.it.harness.Project;
import dev.runtrail.it.harness.Recording;
import dev.runtrail.it.host.Echo;
import dev.runtrail.log.FileWrite;
import dev.runtrail.log.RunEnd;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code runtrail run}. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class RunIT {
  private static final Jdk JDK = Jdk.current();

  @TempDir Path dir;

  @OnEveryJdk
  void theCommandKeepsItsStreamsArgumentsOptionsAndExitCode(Jdk jdk) throws Exception {
    List<String> words = echo(jdk, "run", "--dir", "logs");
    words.addAll(List.of("--dir", "@input.txt", "", "a 'b'", "--"));
    Files.writeString(dir.resolve("input.txt"), "old\n");
    Process run = Command.start(dir, Map.of("JAVA_TOOL_OPTIONS", "-Dkept=yes"), words);
    run.getOutputStream().write("typed\n".getBytes(UTF_8));
    Output output = Command.await(run);

    assertThat(output.exitCode()).isEqualTo(7);
    assertThat(output.stdout()).isEqualTo("ready\n[--dir, @input.txt, , a 'b', --] yes\n");
    assertThat(output.stderr()).endsWith("  " + onlyLog("logs").verdict().line() + "\n");
    assertThat(dir.resolve("input.txt")).hasContent("typed\n");
    assertThat(Command.run(dir, Map.of(), Cli.words(jdk, "report", "--dir", "logs")).stdout())
        .contains("✓ chain intact", "modified  +1 -1  input.txt", "exit 7");
  }

  @OnEveryJdk
  void oddAndRelativePathsReachAChildInAnotherFolder(Jdk jdk) throws Exception {
    String logs = "it's \"a\", b=c";
    List<String> words =
        echo(
            jdk,
            "run",
            "--dir",
            logs,
            "--hash-key",
            "my.key",
            "--watch",
            "*.{txt,md}",
            "--",
            "sh",
            "-c",
            "mkdir sub && cd sub && exec \"$@\"",
            "sh");
    Path jar = Files.createDirectory(dir.resolve("my tools")).resolve("a.jar");
    words.set(2, Files.copy(Project.JAR, jar).toString());
    assertThat(Command.run(dir, Map.of(), words).exitCode()).isEqualTo(7);

    FileWrite write = onlyLog(logs).only(FileWrite.class);
    assertThat(write.file().scope()).isEqualTo("workspace");
    assertThat(write.afterHash()).startsWith("hmac:");
    assertThat(dir.resolve("my.key")).exists();
    assertThat(dir.resolve("sub/my.key")).doesNotExist();
  }

  @Test
  void theSummaryLeavesOutAnotherCommandsLogs() throws Exception {
    Process idle = start("run", "--dir", "logs", "--", "sh", "-c", "echo ready; cat");
    awaitLine(idle, "ready");
    Command.run(dir, Map.of(), echo(JDK, "run", "--dir", "logs", "--"));
    assertThat(onlyLog("logs").verdict().exitCode()).isZero();
    assertThat(Command.await(idle).stderr())
        .startsWith("runtrail: no JVM was recorded")
        .hasLineCount(1);
  }

  @OnEveryJdk
  void aTerminatedRunWaitsForItsChildsSeal(Jdk jdk) throws Exception {
    Process run = Command.start(dir, Map.of(), echo(jdk, "run", "--dir", "logs", "--"));
    awaitLine(run, "ready");
    run.toHandle().destroy();
    assertThat(run.waitFor()).isEqualTo(143);
    assertThat(onlyLog("logs").only(RunEnd.class).status()).isEqualTo("interrupted");
    assertThat(Command.await(run).stderr()).contains("✓ chain intact");
  }

  /** The group is where a terminal sends Ctrl-C. */
  @ParameterizedTest
  @CsvSource({"to the process, ''", "to the group, -"})
  void theChildGetsAnInterruptOnceAndMayCarryOn(String unused, String group) throws Exception {
    Project.assumeInstalled("setsid");
    String child =
        "trap 'echo INT' INT; trap 'exit 9' TERM; echo ready; while :; do sleep 0.1; done";
    List<String> words = Cli.words(JDK, "run", "--dir", "logs", "--", "sh", "-c", child);
    words.addAll(0, List.of("setsid", "env", "--default-signal"));
    Process run = Command.start(dir, Map.of(), words);
    awaitLine(run, "ready");
    Command.run(dir, "sh", "-c", "kill -s INT -- " + group + run.pid());
    awaitLine(run, "INT");
    Thread.sleep(500); // Room for a second interrupt, which must not come.
    run.toHandle().destroy();
    Output output = Command.await(run);
    assertThat(output.stdout()).isEmpty();
    assertThat(output.exitCode()).isEqualTo(9);
  }

  @Test
  void anUnusableFolderStopsItBeforeTheCommandStarts() throws Exception {
    Files.createFile(dir.resolve("file"));
    Output output = Command.await(start("run", "--dir", "file/logs", "--", "echo", "started"));
    assertThat(output.exitCode()).isEqualTo(2);
    assertThat(output.stdout()).isEmpty();
    assertThat(output.stderr()).contains("cannot write logs in").hasLineCount(1);
  }

  @Test
  void aMissingCommandIsOneLineAndAShellsExitCode() throws Exception {
    Output output = Command.await(start("run", "--dir", "logs", "--", "no-such-program"));
    assertThat(output.exitCode()).isEqualTo(127);
    assertThat(output.stderr()).contains("no-such-program").hasLineCount(1);
  }

  @Test
  void anArgumentThatTheLocaleCannotCarryIsNeverAltered() throws Exception {
    List<String> words = Cli.words(JDK, "run", "--dir", "logs", "--", "echo");
    words.addAll(0, List.of("sh", "-c", "exec \"$@\" \"$(printf 'caf\\303\\251')\"", "sh"));
    assertThat(Command.run(dir, Map.of(), words).stdout()).isEqualTo("café\n");
    Output output = Command.run(dir, Map.of("LC_ALL", "C"), words);
    assertThat(output.stdout()).isEmpty();
    assertThat(output.stderr()).contains("LC_ALL=C.UTF-8").hasLineCount(1);
  }

  private static List<String> echo(Jdk jdk, String... before) {
    List<String> words = Cli.words(jdk, before);
    words.addAll(List.of(jdk.tool("java"), "-cp", Project.TEST_CLASSES, Echo.class.getName()));
    return words;
  }

  private Process start(String... arguments) throws Exception {
    return Command.start(dir, Map.of(), Cli.words(JDK, arguments));
  }

  private static void awaitLine(Process process, String line) throws Exception {
    assertThat(process.getInputStream().readNBytes(line.length() + 1))
        .asString(UTF_8)
        .isEqualTo(line + "\n");
  }

  private Recording onlyLog(String folder) throws Exception {
    List<Recording> logs = Recording.allIn(dir.resolve(folder));
    assertThat(logs).hasSize(1);
    return logs.get(0);
  }
}
