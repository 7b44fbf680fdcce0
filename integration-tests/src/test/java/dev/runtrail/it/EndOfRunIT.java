package dev.runtrail.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.runtrail.it.harness.Host;
import dev.runtrail.it.harness.Jdk;
import dev.runtrail.it.harness.OnEveryJdk;
import dev.runtrail.it.harness.Recording;
import dev.runtrail.log.Begin;
import dev.runtrail.log.RunEnd;
import dev.runtrail.verify.Verdict;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;

class EndOfRunIT {
  @TempDir Path scratch;

  static class Ends {
    /** The GC closes a stream that nothing refers to. */
    static FileOutputStream open;

    public static void main(String[] how) throws Exception {
      Runtime.getRuntime().addShutdownHook(new Thread(Ends::writeLate));
      Files.writeString(Path.of("closed"), "x");
      open = new FileOutputStream("open");
      open.write('x');
      switch (how[0]) {
        case "return" -> {}
        case "throw" -> throw new IllegalStateException("planted-secret");
        case "exit" -> System.exit(3);
        case "halt" -> Runtime.getRuntime().halt(0);
        default -> {
          new ProcessBuilder("sh", "-c", "kill -" + how[0] + " $PPID").start();
          Thread.sleep(60_000);
        }
      }
    }

    static void writeLate() {
      LockSupport.parkNanos(200_000_000);
      try {
        Files.writeString(Path.of("late"), "x");
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  @OnEveryJdk
  void returningIsDone(Jdk jdk) throws Exception {
    assertEnd(jdk, "return", "done", 0, "closed", "late", "open");
  }

  @OnEveryJdk
  void anUncaughtExceptionIsAnError(Jdk jdk) throws Exception {
    assertEnd(jdk, "throw", "error", 1, "closed", "late", "open");
  }

  @OnEveryJdk
  void aNonZeroExitIsAnError(Jdk jdk) throws Exception {
    assertEnd(jdk, "exit", "error", 3, "closed", "late", "open");
  }

  @OnEveryJdk
  void haltIsSealedToo(Jdk jdk) throws Exception {
    assertEnd(jdk, "halt", "done", 0, "closed", "open");
  }

  @OnEveryJdk
  void aSignalInterrupts(Jdk jdk) throws Exception {
    assertEnd(jdk, "TERM", "interrupted", 143, "closed", "late", "open");
  }

  @OnEveryJdk
  void aKilledRunIsIncompleteAndHasLostNothing(Jdk jdk) throws Exception {
    Host host = new Host(jdk, scratch, Ends.class).arguments("KILL");

    host.run();

    Recording recording = host.recording();
    assertThat(recording.verdict().kind()).isEqualTo(Verdict.Kind.INCOMPLETE);
    assertThat(recording.namesWritten()).containsExactly("closed");
    assertThat(recording.unfinished())
        .extracting(Begin::target)
        .contains(host.workspace() + "/open");
  }

  static class BusyDaemons {
    public static void main(String[] arguments) throws Exception {
      CountDownLatch busy = new CountDownLatch(400);
      for (int i = 0; i < 8; i++) {
        String name = i + "-";
        Thread daemon = new Thread(() -> writeForever(name, busy));
        daemon.setDaemon(true);
        daemon.start();
      }
      busy.await();
    }

    static void writeForever(String name, CountDownLatch busy) {
      try {
        for (int i = 0; ; i++) {
          Files.writeString(Path.of(name + i), "x");
          busy.countDown();
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  @OnEveryJdk
  void daemonThreadsCompleteNothingAfterTheSeal(Jdk jdk) throws Exception {
    Host host = new Host(jdk, scratch, BusyDaemons.class);

    Recording recording = host.record();

    assertThat(host.output().stderr()).isEmpty();
    try (Stream<Path> files = Files.list(host.workspace())) {
      assertThat(recording.namesWritten())
          .containsExactlyInAnyOrderElementsOf(
              files.map(file -> file.getFileName().toString()).toList());
    }
  }

  private void assertEnd(Jdk jdk, String how, String status, long exitCode, String... files)
      throws Exception {
    Recording recording = new Host(jdk, scratch, Ends.class).arguments(how).recordAsBare();

    assertThat(recording.only(RunEnd.class))
        .isEqualTo(new RunEnd(status, exitCode, 0L, 0L, 0L, List.of()));
    assertThat(recording.namesWritten()).containsExactly(files);
    assertThat(recording.text()).doesNotContain("planted-secret");
  }
}
