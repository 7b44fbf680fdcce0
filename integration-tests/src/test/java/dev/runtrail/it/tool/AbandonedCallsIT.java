package dev.runtrail.it.tool;

import static org.assertj.core.api.Assertions.assertThat;

import dev.runtrail.it.harness.Command;
import dev.runtrail.it.harness.Command.Output;
import dev.runtrail.it.harness.Host;
import dev.runtrail.it.harness.Jdk;
import dev.runtrail.it.harness.Recording;
import dev.runtrail.it.tool.host.AbandoningPlugIn;
import dev.runtrail.it.tool.host.UnloadingHost;
import dev.runtrail.log.ToolCall;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class AbandonedCallsIT {
  @Test
  @Timeout(120)
  void areRecordedBeforeExitAndKeepNoPlugInAlive(@TempDir Path scratch) throws Exception {
    Host host =
        new Host(Jdk.current(), scratch, UnloadingHost.class)
            .libraries("langchain4j|fasterxml/jackson/core|slf4j-(api|nop)|mutiny")
            .arguments(AbandoningPlugIn.class.getName());
    Process process = host.start();
    try {
      long waitedMillis = Long.parseLong(process.inputReader().readLine());
      while (calls(host).size() < 3) {
        Thread.sleep(200);
      }
      Output output = Command.await(process);

      assertThat(output.exitCode()).as("%s", output).isZero();
      assertThat(calls(host))
          .allMatch(call -> call.durationMs() <= waitedMillis)
          .extracting(call -> call.tool() + " " + call.status())
          .containsExactly("outlasts ok", "never error", "never error");
    } finally {
      process.destroyForcibly();
    }
  }

  private static List<ToolCall> calls(Host host) throws Exception {
    return Recording.allIn(host.logDir()).get(0).all(ToolCall.class);
  }
}
