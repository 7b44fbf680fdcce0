package dev.runtrail.it.policy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runtrail.it.harness.Host;
import dev.runtrail.it.harness.Jdk;
import dev.runtrail.it.harness.Policies;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CurrentRunIT {
  private static final String DENIED = "DB_PASSWORD=tr0ub4dor99";
  private static final String READABLE = "API_TOKEN=c0rrecth0rse77";

  @TempDir Path scratch;

  /** Prints the files that the agent finds in its arguments. */
  public static final class Guesser {
    public static void main(String[] guesses) throws Exception {
      Object found =
          Class.forName("dev.runtrail.agent.CurrentRun")
              .getMethod("foundIn", byte[].class)
              .invoke(null, (Object) String.join(" ", guesses).getBytes(UTF_8));
      System.out.print(found);
    }
  }

  @Test
  void aGuessAtAFileThatMayNotBeReadIsNotConfirmed() throws Exception {
    Path policy = Policies.write(scratch, "secrets deny read,send .env");
    Host host =
        new Host(Jdk.current(), scratch, Guesser.class)
            .agentOptions("policy=" + policy)
            .arguments(DENIED, READABLE)
            .setUp(
                workspace -> {
                  Files.writeString(workspace.resolve(".env"), DENIED);
                  Files.writeString(workspace.resolve(".env.local"), READABLE);
                });

    assertThat(host.run().stdout()).isEqualTo("[" + host.workspace().resolve(".env.local") + "]");
  }
}
