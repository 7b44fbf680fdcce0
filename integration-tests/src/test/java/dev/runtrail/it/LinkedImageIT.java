package dev.runtrail.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.runtrail.it.harness.Command;
import dev.runtrail.it.harness.Command.Output;
import dev.runtrail.it.harness.Host;
import dev.runtrail.it.harness.Jdk;
import dev.runtrail.it.harness.OnEveryJdk;
import dev.runtrail.it.harness.Recording;
import dev.runtrail.log.Gap;
import dev.runtrail.log.ShellExec;
import dev.runtrail.log.WorkspaceChange;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;

class LinkedImageIT {
  private static final String MAIN =
      """
      package app;

      import java.nio.file.*;

      public class Main {
        public static void main(String[] arguments) throws Exception {
          Files.readString(Files.writeString(Path.of(".env"), "TOKEN=tr0ub4dor"));
          new ProcessBuilder("touch", "touched").start().waitFor();
          System.out.println(ModuleLayer.boot().modules().size());
          System.out.println(String.class.getDeclaredField("value").trySetAccessible());
          System.out.println(Object.class.getModule().isOpen("sun.nio.fs", Main.class.getModule()));
        }
      }
      """;

  @OnEveryJdk
  void aModuleIsRecordedOnTheSmallestImageAndGainsNoAccess(Jdk jdk, @TempDir Path scratch)
      throws Exception {
    Files.writeString(scratch.resolve("Main.java"), MAIN);
    Files.writeString(
        scratch.resolve("module-info.java"), "module app { requires java.instrument; }");
    Output compiled =
        Command.run(scratch, jdk.tool("javac"), "-d", "app", "Main.java", "module-info.java");
    Output linked =
        Command.run(scratch, jdk.tool("jlink"), "--add-modules=java.instrument", "--output=image");
    assertThat(List.of(compiled, linked)).allMatch(output -> output.exitCode() == 0);
    Host.Program java =
        agent -> Stream.concat(Stream.of(scratch + "/image/bin/java"), agent.stream()).toList();
    Host host = new Host(scratch, java).arguments("-p", scratch + "/app", "-m", "app/app.Main");

    Recording recording = host.recordAsBare();

    assertThat(host.output()).isEqualTo(new Output(0, "3\nfalse\nfalse\n", ""));
    assertThat(recording.all(Gap.class)).isEmpty();
    assertThat(recording.namesWritten()).containsExactly(".env");
    assertThat(recording.namesRead()).containsExactly(".env");
    assertThat(recording.only(ShellExec.class).exitCode()).isZero();
    assertThat(recording.only(WorkspaceChange.class).path()).endsWith("/touched");
  }
}
