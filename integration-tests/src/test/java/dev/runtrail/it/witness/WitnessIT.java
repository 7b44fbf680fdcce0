package dev.runtrail.it.witness;

import static dev.runtrail.it.witness.Puppet.tell;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runtrail.it.harness.Cli;
import dev.runtrail.it.harness.Command;
import dev.runtrail.it.harness.Command.Output;
import dev.runtrail.it.harness.Host;
import dev.runtrail.it.harness.Jdk;
import dev.runtrail.it.harness.OnEveryJdk;
import dev.runtrail.it.harness.Recording;
import dev.runtrail.log.NetConnect;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** {@code runtrail witness} while it is well. */
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class WitnessIT {
  @TempDir Path scratch;
  private Witness witness;

  @BeforeEach
  void startWitness() throws Exception {
    witness = new Witness(scratch);
  }

  @AfterEach
  void stopWitness() {
    witness.close();
  }

  @OnEveryJdk
  void itHoldsEveryRecordAndVouchesForTheLog(Jdk jdk) throws Exception {
    Host host = puppet(jdk);
    Process process = host.start();
    assertThat(tell(process, "read 20000")).isEqualTo("done");
    assertThat(tell(process, "interrupted")).isEqualTo("done");
    assertThat(tell(process, "write after")).isEqualTo("done");
    assertThat(Command.await(process)).isEqualTo(new Output(0, "", ""));

    Recording recording = host.recording();
    Path log = recording.file();
    assertThat(witness.copyOf(log)).hasSameBinaryContentAs(log);
    assertThat(recording.all(NetConnect.class)).isEmpty();
    assertThat(witness.verify(log, "--head", recording.verdict().head()).stdout())
        .startsWith(recording.verdict().line() + "; the witness signed it at");

    List<String> lines = Files.readAllLines(log);
    Files.write(log, lines.subList(0, lines.size() - 3));
    Output cut = witness.verify(log);
    assertThat(cut.stdout()).startsWith("✗ chain broken at seq " + (lines.size() - 3));
    assertThat(cut.exitCode()).isOne();
  }

  @Test
  void aChildThatRewritesTheLogFoolsPlainVerifyButNotTheKey() throws Exception {
    Host host = puppet(Jdk.current()).launchedBy("sh", "-c", "\"$@\" | cat", "sh");
    Process process = host.start();
    tell(process, "write loot");
    assertThat(tell(process, Forger.order(host.logDir()))).isEqualTo("forged");
    Command.await(process);

    Path log = host.recording().file();
    assertThat(Cli.run(scratch, "report", "verify", log.toString()).exitCode()).isZero();
    assertThat(witness.verify(log).exitCode()).isOne();
    assertThat(witness.verify(log, "--checkpoints", witness.copies).stdout())
        .contains("✗ chain broken at seq 0", "are not those that the witness signed");
    // The forger's first act was to kill the JVM, and its launch had arrived by then.
    assertThat(Files.readString(witness.copyOf(log))).contains("/loot", "\"op\":\"shell_exec\"");
  }

  @Test
  void anIdleRunGoesOnBeingSigned() throws Exception {
    Host host = puppet(Jdk.current());
    Process process = host.start();
    tell(process, "write last");
    Recording recording = host.recording();
    Path notes = Path.of(recording.file().toString().replace(".jsonl", ".checkpoints"));
    while (Files.readString(notes).split(recording.verdict().head(), -1).length <= 2) {
      Thread.sleep(100);
    }
    Output running = witness.verify(recording.file());
    assertThat(running.stdout())
        .contains("signed up to seq " + (recording.verdict().records() - 1));
    assertThat(running.exitCode()).isEqualTo(3);
    assertThat(Command.await(process).stderr()).isEmpty();
  }

  @Test
  void fiftyJvmsAreServedBesideClientsThatStallFloodAndBabble() throws Exception {
    try (SocketChannel silent = connect("");
        SocketChannel stalled = connect(greeting("a") + "{\"half\":");
        SocketChannel deaf = connect(greeting("b"));
        SocketChannel babbling = connect("GET / HTTP/1.1\r\n\r\n")) {
      deaf.configureBlocking(false);
      while (deaf.write(UTF_8.encode("\n".repeat(1 << 16))) > 0) {
        // Asks until the witness is stuck on answers that nobody reads.
      }
      List<Process> jvms = new ArrayList<>();
      Host host = puppet(Jdk.current()).jvmOptions("-Xmx24m");
      for (int i = 0; i < 50; i++) {
        jvms.add(host.start());
        assertThat(tell(jvms.get(i), "read 1")).isEqualTo("done");
      }
      for (Process jvm : jvms) {
        jvm.getOutputStream().write("read 200\n".getBytes(UTF_8));
        jvm.getOutputStream().close();
      }
      for (Process jvm : jvms) {
        assertThat(Command.await(jvm)).isEqualTo(new Output(0, "done\n", ""));
      }

      assertThat(witness.verify("--all", "--dir", host.logDir()).stdout().lines())
          .hasSize(50)
          .allMatch(line -> line.contains("✓ chain intact") && line.contains("witness signed"));
      assertThat(Channels.newInputStream(babbling)).asString(UTF_8).startsWith("no the greeting");
      assertThat(silent.read(ByteBuffer.allocate(1))).isEqualTo(-1);
    }
  }

  @Test
  void aSecondWitnessTakesNeitherItsSocketNorItsFolder() throws Exception {
    assertThat(witness.startAnother("--socket=socket", "--dir=other").stderr())
        .contains("another program is listening");
    assertThat(witness.startAnother("--socket=other.socket", "--dir=copies").stderr())
        .contains("another witness is using");
    assertThat(witness.startAnother("--socket=key", "--dir=other").stderr())
        .contains("is not a socket");
    assertThat(puppet(Jdk.current()).run()).isEqualTo(new Output(0, "", ""));
  }

  private Host puppet(Jdk jdk) throws Exception {
    return new Host(jdk, scratch, Puppet.class).agentOptions(witness.option());
  }

  private static String greeting(String digit) {
    return "runtrail-witness 1 2027-01-02T07-27-51-556Z-%s %s\n"
        .formatted(digit.repeat(12), digit.repeat(32));
  }

  private SocketChannel connect(String words) throws Exception {
    SocketChannel client = SocketChannel.open(UnixDomainSocketAddress.of(witness.socket));
    client.write(UTF_8.encode(words));
    return client;
  }
}
