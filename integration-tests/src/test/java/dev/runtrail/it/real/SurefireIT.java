package dev.runtrail.it.real;

import static org.assertj.core.api.Assertions.assertThat;

import dev.runtrail.bench.SampleProject;
import dev.runtrail.it.harness.Host;
import dev.runtrail.it.harness.Jdk;
import dev.runtrail.it.harness.OnEveryJdk;
import dev.runtrail.it.harness.Project;
import dev.runtrail.it.harness.Recording;
import dev.runtrail.it.host.Errands;
import dev.runtrail.log.Gap;
import dev.runtrail.log.ShellExec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A forked JVM talks to Maven through its stdin and stdout, and ends by calling {@code halt}. */
class SurefireIT {
  private static final String JUNIT =
      """
      <dependencies><dependency>
        <groupId>org.junit.jupiter</groupId><artifactId>junit-jupiter</artifactId><version>%s</version>
      </dependency></dependencies>
      """
          .formatted(Test.class.getPackage().getImplementationVersion());

  static class First {
    @Test
    void writes() throws IOException {
      System.out.println(Errands.writeAndRead(getClass().getSimpleName()));
    }
  }

  static class Second extends First {}

  @OnEveryJdk
  void mavenAndEachForkHaveASealedLog(Jdk jdk, @TempDir Path scratch) throws Exception {
    Project.assumeInstalled("mvn");
    Path forkLogs = scratch.resolve("forks");
    Host.Program maven =
        agent ->
            List.of(
                "env",
                "MAVEN_OPTS=-XX:TieredStopAtLevel=1 " + String.join("", agent),
                "mvn",
                "-DargLine=" + (agent.isEmpty() ? "" : agent.get(0) + "=dir=" + forkLogs));
    Host host =
        new Host(scratch, maven)
            .environment("JAVA_HOME", jdk.home().toString())
            .arguments("-B", "-q", "--offline", Project.MAVEN_REPOSITORY, "surefire:test")
            .arguments(
                "-DreuseForks=false", "-Dtest=*First,*Second", "-Dsurefire.runOrder=alphabetical")
            .arguments("-DdisableXmlReport", "-Dsurefire.useFile=false")
            .setUp(SurefireIT::writeProject);

    Recording recording = host.recordAsBare();

    assertThat(host.output().stdout()).as("%s", host.output()).contains("First\nSecond\n");
    assertThat(recording.all(ShellExec.class))
        .filteredOn(child -> child.programs().contains(jdk.tool("java")))
        .extracting(ShellExec::exitCode)
        .containsOnly(0L);
    assertThat(Recording.allIn(forkLogs))
        .allMatch(fork -> fork.verdict().exitCode() == 0 && fork.all(Gap.class).isEmpty())
        .flatExtracting(Recording::namesWritten)
        .containsOnlyOnce("First", "Second");
  }

  private static void writeProject(Path workspace) throws IOException {
    SampleProject.write(workspace, 0);
    Path pom = workspace.resolve("pom.xml");
    Files.writeString(pom, Files.readString(pom).replace("<build>", JUNIT + "<build>"));
    for (Class<?> type : List.of(SurefireIT.class, First.class, Second.class, Errands.class)) {
      String name = type.getName().replace('.', '/') + ".class";
      Path copy = workspace.resolve("target/test-classes").resolve(name);
      Files.createDirectories(copy.getParent());
      Files.copy(Path.of(Project.libraries("test-classes").get(0), name), copy);
    }
  }
}
