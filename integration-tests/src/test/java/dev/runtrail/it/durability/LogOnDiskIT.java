package dev.runtrail.it.durability;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runtrail.it.harness.Command.Output;
import dev.runtrail.it.harness.Host;
import dev.runtrail.it.harness.Jdk;
import dev.runtrail.it.harness.OnEveryJdk;
import dev.runtrail.it.harness.Project;
import dev.runtrail.it.harness.Recording;
import dev.runtrail.it.host.Errands;
import dev.runtrail.log.Begin;
import dev.runtrail.verify.Verdict;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;

class LogOnDiskIT {
  @TempDir Path scratch;

  static class HarmsItsLog {
    public static void main(String[] script) throws Exception {
      Errands.runChild("cd \"$RUNTRAIL_AUDIT_DIR\"; log=$(echo run-*); " + script[0]);
      try {
        while (script.length > 1) {
          Errands.writeAndRead("file");
          Thread.sleep(10);
        }
      } catch (IOException refusal) {
        System.out.print("refused");
      }
    }
  }

  @OnEveryJdk
  void aLogThatIsReplacedMovedOrEmptiedStopsNewOperations(Jdk jdk) throws Exception {
    for (String harm : List.of("cp $log copy; mv copy $log", "mv \"$PWD\" ../moved", ": > $log")) {
      Path folder = Files.createTempDirectory(scratch, "run");

      Output output = new Host(jdk, folder, HarmsItsLog.class).arguments(harm, "go on").run();

      assertThat(output.stdout()).as(harm).isEqualTo("refused");
      assertThat(output.stderr()).hasLineCount(1).contains("runtrail: cannot write the log");
    }
  }

  @OnEveryJdk
  void aLogThatIsDeletedJustBeforeTheEndIsNoticed(Jdk jdk) throws Exception {
    Output output = new Host(jdk, scratch, HarmsItsLog.class).arguments("rm $log").run();

    assertThat(output.stderr()).hasLineCount(1).contains("deleted");
  }

  static class WritesUntilRefused {
    public static void main(String[] arguments) {
      try {
        for (int i = 0; ; i++) {
          Files.writeString(Path.of("file" + i), "x");
        }
      } catch (IOException refusal) {
        System.out.print("refused");
      }
    }
  }

  @OnEveryJdk
  void aFullDiskStopsNewOperationsAndLeavesWholeRecords(Jdk jdk) throws Exception {
    Project.assumeInstalled("bwrap");
    Host host = new Host(jdk, scratch, WritesUntilRefused.class);
    Path small = Files.createDirectory(scratch.resolve("small"));
    String copyOut = "\"$@\"; cp -r \"$RUNTRAIL_AUDIT_DIR\" ../logs";
    host.environment("RUNTRAIL_AUDIT_DIR", small.toString())
        .launchedBy("bwrap", "--dev-bind", "/", "/", "--size", "65536", "--tmpfs", small.toString())
        .launchedBy("sh", "-c", copyOut, "sh");

    Output output = host.run();

    Recording recording = host.recording();
    assertThat(output.stdout()).isEqualTo("refused");
    assertThat(output.stderr()).hasLineCount(1).contains("No space left on device");
    assertThat(recording.text()).endsWith("}\n");
    assertThat(recording.verdict().kind()).isNotEqualTo(Verdict.Kind.BROKEN);
    assertThat(recording.all(Begin.class))
        .extracting(begin -> Path.of(begin.target()).getFileName().toString())
        .containsExactlyInAnyOrder(host.workspace().toFile().list());
  }

  /** Three times, it makes the log grow and then waits until strace has seen that forced. */
  static class AwaitsForcing {
    public static void main(String[] trace) throws Exception {
      StringBuilder seen = new StringBuilder();
      try (InputStream calls = new FileInputStream(trace[0])) {
        for (int i = 0; i < 3; i++) {
          Errands.writeAndRead("file" + i);
          while (seen.lastIndexOf("fsync(") < seen.lastIndexOf("/file" + i)
              || seen.indexOf("/file" + i) < 0) {
            Thread.sleep(20);
            seen.append(new String(calls.readAllBytes(), UTF_8));
          }
        }
      }
    }
  }

  @OnEveryJdk
  void theLogIsForcedWhileItGrowsAndAfterTheSeal(Jdk jdk) throws Exception {
    Project.assumeInstalled("strace");
    Path trace = scratch.resolve("trace");
    Host host =
        new Host(jdk, scratch, AwaitsForcing.class)
            .launchedBy("strace", "-f", "--seccomp-bpf", "-qq", "-y", "-s999", "-o" + trace)
            .launchedBy("-e", "signal=none", "-e", "trace=write,fsync")
            .arguments(trace.toString());

    Path log = host.record().file();

    List<String> calls =
        Files.readAllLines(trace).stream().filter(call -> call.contains("<" + log + ">")).toList();
    assertThat(calls).filteredOn(call -> call.contains("fsync(")).hasSizeGreaterThan(3);
    assertThat(String.join("\n", calls)).containsPattern("\\\\\"seal\\\\\".*\n.*fsync\\(");
  }
}
