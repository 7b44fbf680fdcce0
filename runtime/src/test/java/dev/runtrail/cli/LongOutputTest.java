package dev.runtrail.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runtrail.log.SampleLog;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An output so long that another thread writes it. */
class LongOutputTest {
  private static final int BYTES = 4_000_000;

  @TempDir static Path dir;
  private static String text;

  @BeforeAll
  static void writeLog() throws IOException {
    SampleLog log = new SampleLog();
    for (int i = 0; i < BYTES / 2000; i++) {
      log.add(SampleLog.read("a".repeat(2000) + i));
    }
    text = log.end().seal().text();
    Files.writeString(dir.resolve("long.jsonl"), text);
  }

  @Test
  void everyRecordComesOutInOrder() {
    Invocation json = Invocation.of("report --format json DIR/long.jsonl", dir);
    assertThat(json.exitCode()).isZero();
    assertThat(json.stdout().getBytes(UTF_8)).isEqualTo(text.getBytes(UTF_8));
  }

  @Test
  void aDiskThatFillsLateFailsTheCommandWithOneLine() {
    for (int room : new int[] {BYTES / 3, text.length() - BYTES / 4, text.length() - 1}) {
      OutputStream disk =
          new OutputStream() {
            private int used;

            @Override
            public void write(int b) throws IOException {
              if (++used > room) {
                throw new IOException("No space left");
              }
            }
          };
      ByteArrayOutputStream err = new ByteArrayOutputStream();
      int exitCode =
          Main.execute(new Output(disk, err), "report", "--format=json", dir + "/long.jsonl");
      assertThat(exitCode).isNotZero();
      // Where this JVM's own output is a pipe, a loss is taken for a reader that has gone.
      assertThat(err.toString(UTF_8))
          .isEqualTo(
              StandardStream.OUT.isPipe()
                  ? ""
                  : "runtrail: cannot write the output: No space left\n");
    }
  }
}
