package dev.runtrail.it.tool;

import static org.assertj.core.api.Assertions.assertThat;

import dev.runtrail.it.harness.Host;
import dev.runtrail.it.harness.Jdk;
import dev.runtrail.it.tool.host.LoadingHost;
import dev.runtrail.log.Gap;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ChangedFrameworkIT {
  /** Releases in which the hooked classes have moved, or have none of their methods. */
  private static final List<String> EMPTY_CLASSES =
      List.of(
          "dev.langchain4j.service.AiServices",
          "org.springframework.ai.tool.ToolCallback",
          "org.springframework.ai.model.tool.DefaultToolCallingManager",
          "io.modelcontextprotocol.client.McpAsyncClient",
          "ai.koog.agents.core.environment.AIAgentEnvironment",
          "ai.koog.agents.ext.tool.shell.ExecuteShellCommandTool",
          "com.google.adk.tools.BaseTool");

  @Test
  void aFrameworkThatNoLongerMatchesIsAGap(@TempDir Path scratch) throws Exception {
    Map<String, String> sources = new HashMap<>();
    for (String type : EMPTY_CLASSES) {
      int dot = type.lastIndexOf('.');
      String name = type.substring(dot + 1);
      sources.put(name, "package " + type.substring(0, dot) + "; public class " + name + " {}");
    }
    Host host =
        new Host(Jdk.current(), scratch, LoadingHost.class)
            .classPath(Sources.compile(scratch, sources))
            .arguments(EMPTY_CLASSES.toArray(String[]::new));

    assertThat(host.run().exitCode()).isZero();

    assertThat(host.recording().all(Gap.class))
        .allMatch(gap -> gap.reason().equals("hook_missing"))
        .extracting(gap -> gap.detail().replaceAll("\\b[a-z0-9]+\\.", ""))
        .contains(
            "ToolService.executeWithErrorHandling",
            "DefaultToolCallingManager.executeToolCall",
            "McpAsyncClient.callTool",
            "GenericAgentEnvironment.processToolCall",
            "ExecuteShellCommandTool.execute calling ShellCommandConfirmationHandler.requestConfirmation",
            "Functions.callTool");
  }
}
