package dev.runtrail.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.runtrail.it.harness.Command;
import dev.runtrail.it.harness.Command.Output;
import dev.runtrail.it.harness.Host;
import dev.runtrail.it.harness.Jdk;
import dev.runtrail.it.harness.OnEveryJdk;
import dev.runtrail.it.harness.Project;
import dev.runtrail.it.harness.Recording;
import dev.runtrail.log.FileRead;
import dev.runtrail.log.Gap;
import dev.runtrail.log.RunEnd;
import java.io.BufferedReader;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.io.TempDir;

class LogFailureIT {
  @TempDir Path scratch;

  static class DeletesItsLog {
    public static void main(String[] arguments) throws Exception {
      OutputStream open = new FileOutputStream("open");
      new ProcessBuilder("sh", "-c", "rm \"$RUNTRAIL_AUDIT_DIR\"/run-*").start().waitFor();
      while (attempt(() -> Files.readString(Path.of("open"))).isEmpty()) {
        Thread.sleep(20);
      }
      List<Callable<Object>> operations =
          List.of(
              () -> new FileInputStream("open"),
              () -> Files.writeString(Path.of("new"), "x"),
              () -> Files.move(Path.of("open"), Path.of("new")),
              () -> new File("open").delete(),
              () -> new ProcessBuilder("touch", "new").start().waitFor(),
              () -> new LoadedLate().toString());
      for (Callable<Object> operation : operations) {
        System.out.println(attempt(operation));
      }
      open.write('x');
      open.close();
    }

    static String attempt(Callable<Object> operation) throws Exception {
      try {
        return operation.call().toString();
      } catch (IOException e) {
        return e.getClass().getSimpleName();
      }
    }

    record LoadedLate() {}
  }

  @OnEveryJdk
  void withoutItsLogTheHostCanStartNothingNew(Jdk jdk) throws Exception {
    Host host = new Host(jdk, scratch, DeletesItsLog.class);

    Output output = host.run();

    assertThat(output.stdout().lines())
        .containsExactly(
            "FileNotFoundException",
            "IOException",
            "IOException",
            "false",
            "IOException",
            "LoadedLate[]");
    assertThat(output.stderr())
        .hasLineCount(1)
        .contains("runtrail: cannot write the log", "deleted");
    assertThat(host.workspace().resolve("new")).doesNotExist();
    assertThat(host.workspace().resolve("open")).hasContent("x");
  }

  static class FillsItsLog {
    public static void main(String[] arguments) throws Exception {
      for (int i = 0; i < 500; i++) {
        Files.readString(Path.of("read"));
      }
      System.out.println("full");
      System.in.read();
    }
  }

  /** A limit on file size stands in for a full disk, and can be lifted again. */
  @OnEveryJdk
  void withOnErrorContinueAGapCountsWhatWasLost(Jdk jdk) throws Exception {
    Project.assumeInstalled("prlimit");
    Host host =
        new Host(jdk, scratch, FillsItsLog.class)
            .launchedBy("prlimit", "--fsize=50000:unlimited")
            .agentOptions("onError=continue");
    Process process =
        host.setUp(workspace -> Files.writeString(workspace.resolve("read"), "")).start();
    BufferedReader stdout = process.inputReader();

    assertThat(stdout.readLine()).isEqualTo("full");
    new ProcessBuilder("prlimit", "--fsize=unlimited", "--pid=" + process.pid()).start().waitFor();
    Output output = Command.await(process);

    Recording recording = host.recording();
    long recorded =
        recording.all(FileRead.class).stream()
            .filter(read -> read.file().path().endsWith("/read"))
            .count();
    assertThat(recording.verdict().exitCode()).isZero();
    assertThat(recorded).isLessThan(500);
    assertThat(recording.all(Gap.class).stream().mapToLong(Gap::count).sum())
        .isEqualTo(500 - recorded);
    assertThat(recording.only(RunEnd.class).warnings()).containsExactly("records_lost");
    assertThat(output.stderr()).hasLineCount(1);
  }
}
