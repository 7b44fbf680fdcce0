package dev.runtrail.it.policy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.runtrail.it.harness.Host;
import dev.runtrail.it.harness.Jdk;
import dev.runtrail.it.harness.OnEveryJdk;
import dev.runtrail.it.harness.Policies;
import dev.runtrail.it.harness.Recording;
import dev.runtrail.log.PolicyViolation;
import dev.runtrail.log.ShellExec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExecRulesIT {
  /** Each argument is a command whose words stand between commas, or a pipeline of two. */
  static class Launcher {
    public static void main(String[] commands) throws Exception {
      for (String command : commands) {
        List<ProcessBuilder> stages =
            List.of(command.split(" into ", -1)).stream()
                .map(stage -> new ProcessBuilder(stage.split(",", -1)))
                .toList();
        try {
          for (Process process : ProcessBuilder.startPipeline(stages)) {
            process.waitFor();
          }
          System.out.println("ran");
        } catch (IOException e) {
          System.out.println(e.getMessage().replaceAll(".* rule '(.*)' .*", "$1"));
        }
      }
    }
  }

  @OnEveryJdk
  void aDeniedProgramNeverStartsHoweverItIsNamed(Jdk jdk, @TempDir Path scratch) throws Exception {
    String[] commands = {
      "touch,made",
      "/usr/bin/touch,made",
      "./link,made",
      "env,A=1,nice,touch,made",
      "sh,-c,echo > made; true | touch made",
      "sh,-c,echo $(sh -c 'to\"u\"ch made')",
      "sh,-c,cd sub && ../link made",
      "sh,-c,$ROOT/usr/bin/touch made",
      "true into touch,made"
    };
    Host host = launcher(jdk, scratch, "no-touch deny exec touch").arguments(commands);

    Recording recording = host.arguments("sh,-c,echo touch").record();

    List<String> lines = host.output().stdout().lines().toList();
    assertThat(lines.subList(0, commands.length)).containsOnly("no-touch");
    assertThat(lines).last().isEqualTo("ran");
    assertThat(host.workspace().toFile().list()).containsOnly("link", "sub");
    assertThat(recording.all(PolicyViolation.class)).hasSize(commands.length);
    assertThat(recording.all(ShellExec.class))
        .filteredOn(exec -> exec.outcome().equals("blocked"))
        .hasSize(commands.length)
        .allMatch(exec -> exec.pid() == null && exec.exitCode() == null);
    assertThat(recording.unfinished()).isEmpty();
  }

  @Test
  void aListOfAllowedProgramsRefusesWhatCannotBeNamedWithoutLoggingIt(@TempDir Path scratch)
      throws Exception {
    Host host = launcher(Jdk.current(), scratch, "few allow exec sh ls", "rest deny exec *");
    host.arguments(
        "sh,-c,cd sub; for f in a; do ls; done; export A=1",
        "sh,-c,c=touch; $c made",
        "sh,-c,hunter2",
        "sh,-c,ls; id");

    Recording recording = host.record();

    assertThat(host.output().stdout().lines()).containsExactly("ran", "rest", "rest", "rest");
    assertThat(recording.all(PolicyViolation.class))
        .extracting(PolicyViolation::target)
        .containsExactly("(unnamed program)", "(unnamed program)", "id");
    assertThat(recording.text()).doesNotContain("hunter2");
  }

  private static Host launcher(Jdk jdk, Path scratch, String... rules) throws Exception {
    return new Host(jdk, scratch, Launcher.class)
        .agentOptions(Policies.option(scratch, rules))
        .setUp(
            workspace -> {
              Files.createDirectory(workspace.resolve("sub"));
              Files.createSymbolicLink(workspace.resolve("link"), Path.of("/usr/bin/touch"));
            });
  }
}
