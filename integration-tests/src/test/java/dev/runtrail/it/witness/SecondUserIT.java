package dev.runtrail.it.witness;

import static dev.runtrail.it.witness.Puppet.tell;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.runtrail.it.harness.Command;
import dev.runtrail.it.harness.Host;
import dev.runtrail.it.harness.Jdk;
import dev.runtrail.it.harness.Project;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Root could alter anything, so the audited user is not root either. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class SecondUserIT {
  private static final String NOBODY = "65534";
  private static final String AUDITED = "65533";

  @Test
  void theAuditedUserCannotTouchTheWitnessOrItsCopy(@TempDir Path dir) throws Exception {
    assumeTrue(System.getProperty("user.name").equals("root"), "only root can be two other users");
    Project.assumeInstalled("setpriv");
    // The checkout may lie where neither user can read.
    String jar = Files.copy(Project.JAR, dir.resolve("runtrail.jar")).toString();
    String prepare =
        "cp -r \"$0\" classes && mkdir witness work && chmod -R a+rX . && chown $1 witness"
            + " && chown $2 work";
    assertThat(
            Command.run(dir, "sh", "-c", prepare, Project.TEST_CLASSES, NOBODY, AUDITED).exitCode())
        .isZero();
    String java = Jdk.current().tool("java");
    assumeTrue(
        Command.run(dir, Map.of(), as(NOBODY, List.of(java, "-jar", jar, "-V"))).exitCode() == 0,
        "other users cannot reach this JDK or temporary folder");

    try (Witness witness =
        new Witness(
            dir.resolve("witness"),
            words -> {
              words.set(2, jar);
              return as(NOBODY, words);
            })) {
      String agent = "-javaagent:" + jar + "=dir=logs," + witness.option();
      List<String> words = List.of(java, agent, "-cp", dir + "/classes", Puppet.class.getName());
      Process host = Command.start(dir.resolve("work"), Map.of(), as(AUDITED, words));
      assertThat(tell(host, "write loot")).isEqualTo("done");
      Path log = new Host(dir.resolve("work"), unused -> words).recording().file();
      List<String> attempts =
          List.of(
              "echo >> " + witness.copyOf(log),
              "rm -f " + witness.copyOf(log),
              "mv " + witness.copies + " " + witness.copies + ".old",
              "cat " + witness.key,
              "echo > " + witness.key + ".pub",
              "rm -f " + witness.socket);
      for (String attempt : attempts) {
        assertThat(tell(host, "sh " + attempt)).isEqualTo("done");
      }

      assertThat(Command.await(host).stderr().lines())
          .hasSameSizeAs(attempts)
          .allMatch(line -> line.endsWith("Permission denied"));
      assertThat(witness.copyOf(log)).hasSameBinaryContentAs(log);
      assertThat(witness.verify(witness.copyOf(log)).exitCode()).isZero();
    }
  }

  private static List<String> as(String user, List<String> command) {
    List<String> words =
        new ArrayList<>(List.of("setpriv", "--reuid=" + user, "--regid=" + user, "--clear-groups"));
    words.addAll(command);
    return words;
  }
}
