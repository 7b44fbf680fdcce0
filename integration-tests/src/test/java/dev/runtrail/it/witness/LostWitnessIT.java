package dev.runtrail.it.witness;

import static dev.runtrail.it.witness.Puppet.tell;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runtrail.it.harness.Command;
import dev.runtrail.it.harness.Command.Output;
import dev.runtrail.it.harness.Host;
import dev.runtrail.it.harness.Jdk;
import dev.runtrail.it.harness.OnEveryJdk;
import dev.runtrail.it.harness.Recording;
import dev.runtrail.log.FileRead;
import dev.runtrail.log.Gap;
import dev.runtrail.log.ShellExec;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LostWitnessIT {
  @TempDir Path scratch;

  @OnEveryJdk
  void oneThatIsAbsentStopsTheJvmBeforeMain(Jdk jdk) throws Exception {
    Host host = new Host(jdk, scratch, Puppet.class).agentOptions("witness=none,onError=continue");

    Output output = host.run();

    assertThat(output.exitCode()).isEqualTo(2);
    assertThat(output.stderr()).startsWith("runtrail: cannot reach the witness").hasLineCount(1);
    assertThat(host.logDir().toFile().list()).containsExactly("hash.key");
  }

  @Test
  void theRunResumesAcrossARestartAndALongerAbsenceRefusesOperationsMeanwhile() throws Exception {
    try (Witness witness = new Witness(scratch)) {
      Host host = new Host(Jdk.current(), scratch, Puppet.class).agentOptions(witness.option());
      Process process = host.start();
      assertThat(tell(process, "sh true")).isEqualTo("done");
      witness.kill();
      assertThat(tell(process, "read 100")).isEqualTo("done");
      witness.start();
      assertThat(tell(process, "sh true")).isEqualTo("done");

      witness.kill();
      assertThat(tell(process, "sh touch launched")).isEqualTo("refused");
      assertThat(tell(process, "write written")).isEqualTo("refused");
      witness.start();
      while (tell(process, "read 1").equals("refused")) {
        Thread.sleep(100);
      }
      Output output = Command.await(process);

      Recording recording = host.recording();
      assertThat(output.stderr()).startsWith("runtrail: cannot reach the witness").hasLineCount(1);
      assertThat(host.workspace()).isEmptyDirectory();
      assertThat(recording.all(ShellExec.class).stream().map(ShellExec::outcome))
          .containsExactly("ok", "ok", "error");
      assertThat(witness.copyOf(recording.file())).hasSameBinaryContentAs(recording.file());
      assertThat(witness.verify(recording.file()).exitCode()).isZero();
    }
  }

  @Test
  void aChildInATerminalGetsNoSocketAndWaitsForTheWitnessToo() throws Exception {
    try (Witness witness = new Witness(scratch)) {
      Host host =
          new Host(Jdk.current(), scratch, Puppet.class)
              .libraries("pty4j|/jna/|kotlin-stdlib|slf4j-(api|nop)")
              .jvmOptions("-Djava.io.tmpdir=" + scratch)
              .agentOptions(witness.option());
      Process process = host.start();
      assertThat(tell(process, "pty ls -l /proc/self/fd > open")).isEqualTo("done");
      witness.kill();
      assertThat(tell(process, "pty touch launched")).isEqualTo("refused");
      Command.await(process);

      assertThat(host.workspace().resolve("open"))
          .content()
          .contains("/dev/pts")
          .doesNotContain("socket:");
      assertThat(host.workspace().resolve("launched")).doesNotExist();
    }
  }

  @Test
  void oneThatHangsHoldsNoHostForGoodAndWithOnErrorContinueAGapCounts() throws Exception {
    try (Witness witness = new Witness(scratch)) {
      Host host =
          new Host(Jdk.current(), scratch, Puppet.class)
              .agentOptions(witness.option() + ",onError=continue");
      Process process = host.start();
      assertThat(tell(process, "sh true")).isEqualTo("done");
      witness.signal("STOP");
      assertThat(tell(process, "read 50000")).isEqualTo("done");
      assertThat(tell(process, "sh true")).isEqualTo("done");
      assertThat(Command.await(process).stderr()).contains("does not answer").hasLineCount(1);

      Recording recording = host.recording();
      assertThat(recording.all(FileRead.class))
          .filteredOn(read -> read.file().path().equals("/dev/null"))
          .hasSize(50_000);
      assertThat(recording.all(Gap.class)).allMatch(gap -> gap.reason().equals("unwitnessed"));
      assertThat(recording.all(Gap.class).stream().mapToLong(Gap::count).sum())
          .isBetween(40_000L, 50_001L);
      assertThat(recording.verdict().exitCode()).isZero();
      assertThat(witness.verify(recording.file()).stdout()).contains("no checkpoint covers it");
    }
  }
}
