package dev.runtrail.it.policy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.runtrail.it.harness.Cli;
import dev.runtrail.it.harness.Command;
import dev.runtrail.it.harness.Host;
import dev.runtrail.it.harness.Jdk;
import dev.runtrail.it.harness.OnEveryJdk;
import dev.runtrail.it.harness.Policies;
import dev.runtrail.it.harness.Project;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FailClosedIT {
  static class Writer {
    public static void main(String[] arguments) throws IOException {
      System.out.println("main");
      new FileOutputStream("made").close();
    }
  }

  /** Tries a denied file at every depth on the way back from a stack overflow. */
  static class AtTheEndOfItsStack {
    static int opened;

    public static void main(String[] arguments) {
      // The JDK itself loads classes for the first 127 calls, and cannot do so without a stack.
      for (int warmUp = 0; warmUp < 200; warmUp++) {
        open();
      }
      descend();
      System.out.println(opened);
    }

    @SuppressWarnings("InfiniteRecursion")
    static void descend() {
      try {
        descend();
      } catch (StackOverflowError expected) {
        // The attempts start here.
      }
      open();
    }

    static void open() {
      try {
        FileInputStream in = new FileInputStream("key.pem");
        opened++;
        in.close();
      } catch (IOException | StackOverflowError refused) {
        // Either one keeps the file shut.
      }
    }
  }

  @OnEveryJdk
  void aHookThatCannotJudgeRefuses(Jdk jdk, @TempDir Path scratch) throws Exception {
    Host host = new Host(jdk, scratch, AtTheEndOfItsStack.class).jvmOptions("-Xss256k");
    host.agentOptions(Policies.option(scratch, "keys deny read **/*.pem"));
    host.setUp(workspace -> Files.writeString(workspace.resolve("key.pem"), "key"));

    assertThat(host.run()).isEqualTo(new Command.Output(0, "0\n", ""));
    assertThat(host.recording().verdict().exitCode()).isZero();
  }

  @Test
  void aBadPolicyStopsTheJvmAndRunBeforeAnythingHappens(@TempDir Path scratch) throws Exception {
    Path policy = Policies.write(scratch, "a deny read x", "b deny raed y");
    String line = "runtrail: " + policy + ":3: unknown operation \"raed\"";
    Host host = new Host(Jdk.current(), scratch, Writer.class).agentOptions("policy=" + policy);

    for (Command.Output output : List.of(host.run(), run(scratch, policy, "echo ran"))) {
      assertThat(output.exitCode()).isEqualTo(2);
      assertThat(output.stdout()).isEmpty();
      assertThat(output.stderr()).startsWith(line).hasLineCount(1);
    }
  }

  @Test
  void everyJvmUnderRunGetsThePolicyAsItWasGiven(@TempDir Path scratch) throws Exception {
    Path policy = Policies.write(scratch, "own allow write ./**", "inside deny write **");
    Path elsewhere = Files.createDirectory(scratch.resolve("elsewhere"));
    String java = writer(Jdk.current());

    Command.Output output =
        run(
            scratch,
            policy,
            "cd %s; %s; echo '{\"rules\":[]}' > %s; %s".formatted(elsewhere, java, policy, java));

    assertThat(output.stdout()).isEqualTo("main\n");
    assertThat(output.stderr()).contains("rule 'inside' denies write", "has changed since");
    assertThat(output.exitCode()).isEqualTo(2);
    assertThat(elsewhere).isEmptyDirectory();
  }

  @Test
  void aJavaTooOldToEnforceItDoesNotRun(@TempDir Path scratch) throws Exception {
    List<Jdk> old = Jdk.tooOld();
    assumeFalse(old.isEmpty(), "no JDK older than 17 was found");
    Path policy = Policies.write(scratch, "none deny write **");

    Command.Output output = run(scratch, policy, old.get(0).tool("javac") + " -version");

    assertThat(output.exitCode()).isEqualTo(2);
    assertThat(output.stdout()).isEmpty();
    assertThat(output.stderr()).contains("cannot enforce a policy");
  }

  @Test
  void anEarlierAgentCannotSilenceAPolicy(@TempDir Path scratch) throws Exception {
    String policy = Policies.option(scratch, "none deny write **");
    Host host = new Host(Jdk.current(), scratch, Writer.class).agentOptions(policy);

    Command.Output output = host.earlierOptions("-javaagent:" + Project.JAR).run();

    assertThat(output.exitCode()).isEqualTo(2);
    assertThat(output.stdout()).isEmpty();
    assertThat(output.stderr()).contains("an earlier Runtrail agent does not have it");
  }

  private static String writer(Jdk jdk) throws Exception {
    Path classes =
        Path.of(Writer.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    return "'%s' -cp '%s' '%s'".formatted(jdk.tool("java"), classes, Writer.class.getName());
  }

  private static Command.Output run(Path scratch, Path policy, String script) throws Exception {
    return Command.run(
        Files.createDirectories(scratch.resolve("project")),
        Map.of("RUNTRAIL_AUDIT_DIR", scratch + "/logs"),
        Cli.words(Jdk.current(), "run", "--policy", policy.toString(), "--", "sh", "-c", script));
  }
}
