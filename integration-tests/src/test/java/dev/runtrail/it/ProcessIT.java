package dev.runtrail.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.runtrail.it.harness.Command;
import dev.runtrail.it.harness.Host;
import dev.runtrail.it.harness.Jdk;
import dev.runtrail.it.harness.OnEveryJdk;
import dev.runtrail.it.harness.Project;
import dev.runtrail.it.harness.Recording;
import dev.runtrail.log.ShellExec;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;

class ProcessIT {
  @TempDir Path scratch;

  static class EveryWay {
    @SuppressWarnings("deprecation")
    public static void main(String[] arguments) throws Exception {
      new ProcessBuilder("sh", "-c", "cat /dev/null | wc -l >&2; exit 7")
          .inheritIO()
          .start()
          .waitFor();
      Runtime.getRuntime().exec("ls -d planted-secret").waitFor();
      Runtime.getRuntime()
          .exec(new String[] {"pwd"}, new String[] {"KEY=planted-secret"}, new File("/usr"))
          .onExit()
          .get();
      List<Process> pipeline =
          ProcessBuilder.startPipeline(
              List.of(new ProcessBuilder("echo", "x"), new ProcessBuilder("grep", "y")));
      for (Process process : pipeline) {
        System.out.println(process.waitFor());
      }
      Process doomed = new ProcessBuilder("sleep", "60").start();
      doomed.toHandle().destroyForcibly();
      doomed.waitFor();
      Process unawaited = new ProcessBuilder("false").start();
      while (unawaited.isAlive()) {
        Thread.sleep(5);
      }
      for (String impossible :
          List.of("no-such-program", "curl -u planted-secret", "KEY=planted-secret")) {
        try {
          new ProcessBuilder(impossible).start();
        } catch (IOException e) {
          System.out.println(e + " " + List.of(e.getStackTrace()));
        }
      }
      new ProcessBuilder("cat").start(); // Ends when this JVM closes its input.
    }
  }

  @OnEveryJdk
  void everyChildHasOneRecordWithItsEnd(Jdk jdk) throws Exception {
    Recording recording = new Host(jdk, scratch, EveryWay.class).recordAsBare();

    List<ShellExec> children = recording.all(ShellExec.class);
    assertThat(children)
        .extracting(
            child -> child.command().replaceAll("hmac:\\p{XDigit}{64}", "#"),
            ShellExec::argsCount,
            ShellExec::exitCode,
            ShellExec::outcome,
            ShellExec::programs)
        .containsExactlyInAnyOrder(
            tuple("sh", 2L, 7L, "ok", List.of("cat", "wc")),
            tuple("ls", 2L, 2L, "ok", List.of()),
            tuple("pwd", 0L, 0L, "ok", List.of()),
            tuple("echo", 1L, 0L, "ok", List.of()),
            tuple("grep", 1L, 1L, "ok", List.of()),
            tuple("sleep", 1L, 137L, "ok", List.of()),
            tuple("false", 0L, 1L, "ok", List.of()),
            tuple("no-such-program", 0L, null, "error", List.of()),
            tuple("minimized # bytes:22", 0L, null, "error", List.of()),
            tuple("minimized # bytes:18", 0L, null, "error", List.of()),
            tuple("cat", 0L, null, "ok", List.of()));
    assertThat(children.get(2).cwd()).isEqualTo("/usr");
    assertThat(children).allMatch(child -> (child.pid() != null) == child.outcome().equals("ok"));
    assertThat(recording.unfinished()).isEmpty();
    assertThat(recording.text()).doesNotContain("planted-secret");
  }

  static class Runs {
    public static void main(String[] words) throws Exception {
      new ProcessBuilder(words).start().waitFor();
      Files.writeString(Path.of("after"), "");
    }
  }

  @OnEveryJdk
  void opensslReproducesTheHashOfACommand(Jdk jdk) throws Exception {
    Project.assumeInstalled("openssl");
    Host host = new Host(jdk, scratch, Runs.class).arguments("echo", "a b");

    ShellExec echo = host.record().only(ShellExec.class);

    String script = "printf 'echo\\0a b' | openssl dgst -r -sha256 -hmac \"$(cat hash.key)\"";
    assertThat(echo.inputHash())
        .isEqualTo(
            "hmac:" + Command.run(host.logDir(), "sh", "-c", script).stdout().substring(0, 64));
    assertThat(echo.inputBytes()).isEqualTo(8);
  }

  @OnEveryJdk
  void seesThroughASandbox(Jdk jdk) throws Exception {
    Project.assumeInstalled("bwrap");
    Host host =
        new Host(jdk, scratch, Runs.class)
            .arguments(
                "bwrap", "--ro-bind", "/", "/", "--setenv", "ls", "rm", "bash", "-c", "date");

    Recording recording = host.record();

    ShellExec sandboxed = recording.only(ShellExec.class);
    assertThat(sandboxed.sandbox()).isEqualTo("bwrap");
    assertThat(sandboxed.programs()).containsExactly("bash", "date");
    assertThat(recording.text())
        .as("the record precedes the return of waitFor")
        .containsSubsequence("\"type\":\"shell_exec\"", "/after\"");
  }
}
