package dev.runtrail.it.tool;

import static org.assertj.core.api.Assertions.assertThat;

import dev.runtrail.api.Runtrail;
import dev.runtrail.it.harness.Host;
import dev.runtrail.it.harness.Jdk;
import dev.runtrail.it.harness.Policies;
import dev.runtrail.it.tool.host.LoadingHost;
import dev.runtrail.log.Gap;
import dev.runtrail.log.ToolCall;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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

  private static Path emptyClasses;

  @BeforeAll
  static void compile(@TempDir Path folder) throws IOException {
    Map<String, String> sources = new HashMap<>();
    for (String type : EMPTY_CLASSES) {
      int dot = type.lastIndexOf('.');
      String name = type.substring(dot + 1);
      sources.put(name, "package " + type.substring(0, dot) + "; public class " + name + " {}");
    }
    emptyClasses = Sources.compile(folder, sources);
  }

  /** Loads a framework between two attempts that no rule is against. */
  static class Acting {
    public static void main(String[] args) throws Exception {
      act();
      LoadingHost.main(args);
      act();
    }

    private static void act() {
      try (Runtrail.ToolCall call = Runtrail.toolCall("harmless", null)) {
        call.succeeded();
      } catch (SecurityException refused) {
        System.out.println(refused.getMessage());
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "tool, dev.langchain4j.service.AiServices, error",
    "tool, org.springframework.ai.tool.ToolCallback, error",
    "tool, io.modelcontextprotocol.client.McpAsyncClient, error",
    "tool, ai.koog.agents.core.environment.AIAgentEnvironment, error",
    "tool, com.google.adk.tools.BaseTool, error",
    "exec, com.google.adk.tools.BaseTool, ok"
  })
  void underAToolRuleItLeadsToRefusals(String on, String type, String status, @TempDir Path scratch)
      throws Exception {
    Host host =
        new Host(Jdk.current(), scratch, Acting.class)
            .classPath(emptyClasses)
            .libraries("runtrail-api|/api/target")
            .agentOptions(Policies.option(scratch, "deny-" + on + " deny " + on + " other"))
            .arguments(type);

    assertThat(host.run().stdout())
        .isEqualTo(
            status.equals("ok")
                ? ""
                : "Runtrail policy rule 'runtrail:hook-missing' denies tool harmless\n");
    assertThat(host.recording().all(ToolCall.class))
        .extracting(ToolCall::status)
        .containsExactly("ok", status);
  }

  @Test
  void aFrameworkThatNoLongerMatchesIsAGap(@TempDir Path scratch) throws Exception {
    Host host =
        new Host(Jdk.current(), scratch, LoadingHost.class)
            .classPath(emptyClasses)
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
