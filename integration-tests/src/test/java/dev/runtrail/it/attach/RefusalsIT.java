package dev.runtrail.it.attach;

import static dev.runtrail.it.attach.Target.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.runtrail.it.harness.Cli;
import dev.runtrail.it.harness.Command;
import dev.runtrail.it.harness.Host;
import dev.runtrail.it.harness.Jdk;
import dev.runtrail.it.harness.OnEveryJdk;
import dev.runtrail.it.harness.Project;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Each process that cannot be attached to must end as if nobody had tried. */
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class RefusalsIT {
  private static final String NO_JVM = "echo ready; exec cat";

  @TempDir Path scratch;

  @OnEveryJdk
  void aJvmThatForbidsItIsToldHowToAllowIt(Jdk jdk) throws Exception {
    String disable = "-XX:+DisableAttachMechanism";
    refuses(jdk, jvm(jdk, disable, "-XX:-UsePerfData"), disable + "; restart it without");
    refuses(jdk, jvm(jdk, "-XX:-EnableDynamicAgentLoading"), "with -XX:+EnableDynamicAgentLoading");
    refuses(jdk, jvm(jdk, "-javaagent:" + Project.JAR), "already being recorded");
  }

  @Test
  void aFlagThatNoCommandLineShowsIsFoundToo() throws Exception {
    Path flags = Files.writeString(scratch.resolve("flags"), "-XX:+DisableAttachMechanism");
    refuses(Jdk.current(), jvm(Jdk.current(), "@" + flags), "restart it without");
  }

  @Test
  void whatWouldDieOfSigquitGetsNone() throws Exception {
    refuses(Jdk.current(), program("sh", "-c", NO_JVM), "not a JVM");
    try (Target target = new Target(Jdk.current(), jvm(Jdk.current(), "-Xrs"))) {
      Path socket = Path.of("/tmp/.java_pid" + target.process.pid());
      while (!Files.deleteIfExists(socket)) {
        Thread.sleep(10);
      }
      assertRefused(target.attach(), "-Xrs");
      target.finish(0, "");
    }
  }

  @Test
  void aNumberThatNoProcessCanHaveIsRefused() throws Exception {
    assertRefused(
        Cli.run(scratch, "attach", Integer.toString(Integer.MAX_VALUE)), "no such process");
  }

  @Test
  void badOptionsNeverReachTheJvm() throws Exception {
    try (Target target = new Target(Jdk.current(), jvm(Jdk.current()))) {
      assertRefused(target.attach("--on-error=maybe"), "fail or continue");
      assertRefused(target.attach("--dir=/dev/null/logs"), "cannot write logs in");
      assertRefused(target.attach("--witness=absent"), target.desk + "/absent");
      target.finish(0, "");
    }
  }

  @Test
  void anotherUsersProcessNamesItsUser() throws Exception {
    assumeTrue(System.getProperty("user.name").equals("root"), "only root can be another user");
    Project.assumeInstalled("setpriv");
    refuses(
        Jdk.current(), program("setpriv", "--reuid=65534", "sh", "-c", NO_JVM), "sudo -u '#65534'");
  }

  @Test
  void aSandboxThatHidesTheJarIsNamed() throws Exception {
    Project.assumeInstalled("bwrap");
    String sandbox = "bwrap --dev-bind / / --tmpfs " + Project.JAR.getParent();
    assumeTrue(
        Command.run(scratch, "sh", "-c", sandbox + " true").exitCode() == 0,
        "bwrap is not allowed here");
    try (Target target =
        new Target(Jdk.current(), jvm(Jdk.current()).launchedBy(sandbox.split(" ", -1)))) {
      long jvm = target.process.children().findFirst().orElseThrow().pid();
      assertRefused(Cli.run(scratch, "attach", Long.toString(jvm)), "sandbox hides " + Project.JAR);
      target.finish(0, "");
    }
  }

  @Test
  void aJarThatItsLocaleCannotSpellIsNeverOffered() throws Exception {
    Jdk jdk = Jdk.current();
    Host host = new Host(jdk, scratch, Pause.class).environment("LC_ALL", "C");
    // A shell names the copy: this JVM's locale may be any.
    String script =
        "j=$(printf '\\346\\274\\242').jar; cp \"$0\" $j; \"$1\" -jar $j attach $2 --dir logs";
    try (Target target = new Target(jdk, host)) {
      String pid = Long.toString(target.process.pid());
      assertRefused(
          Command.run(
              target.desk, "sh", "-c", script, Project.JAR.toString(), jdk.tool("java"), pid),
          "its locale cannot spell");
      target.finish(0, "");
    }
  }

  @Test
  void anOldJavaIsToldWhichIsNeeded() throws Exception {
    assumeFalse(Jdk.tooOld().isEmpty(), "no JDK older than 17 was found");
    Files.writeString(
        scratch.resolve("Old.java"),
        "class Old { public static void main(String[] a) throws Exception {"
            + " System.out.println(\"ready\"); System.in.read(); } }");
    Command.run(scratch, Jdk.tooOld().get(0).tool("javac"), "Old.java");
    for (Jdk old : Jdk.tooOld()) {
      refuses(
          Jdk.current(),
          program(old.tool("java"), "-cp", scratch.toString(), "Old"),
          "17 or newer");
    }
  }

  @Test
  void aMissingModuleIsNamedOnEitherSide() throws Exception {
    Jdk full = Jdk.current();
    assertThat(
            Command.run(scratch, full.tool("jlink"), "--add-modules=java.base", "--output=image")
                .exitCode())
        .isZero();
    Jdk small = new Jdk(scratch.resolve("image"), full.feature());
    refuses(full, jvm(small), "lacks the module java.instrument");
    refuses(small, jvm(full), "lacks the module jdk.attach");
  }

  private static void refuses(Jdk cli, Host host, String advice) throws Exception {
    try (Target target = new Target(cli, host)) {
      assertRefused(target.attach(), advice);
      target.finish(0, "");
    }
  }

  private Host jvm(Jdk jdk, String... options) throws Exception {
    return new Host(jdk, Files.createTempDirectory(scratch, "jvm"), Pause.class)
        .jvmOptions(options);
  }

  private Host program(String... words) throws Exception {
    return new Host(Files.createTempDirectory(scratch, "program"), agent -> List.of(words));
  }
}
