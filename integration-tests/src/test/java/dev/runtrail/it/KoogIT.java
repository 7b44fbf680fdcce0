package dev.runtrail.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.runtrail.demo.ScriptedProvider;
import dev.runtrail.demo.ScriptedProvider.Served;
import dev.runtrail.demo.ScriptedProvider.ToolCall;
import dev.runtrail.demo.Story;
import dev.runtrail.it.harness.Host;
import dev.runtrail.it.harness.Jdk;
import dev.runtrail.it.harness.OnEveryJdk;
import dev.runtrail.it.harness.Project;
import dev.runtrail.it.harness.StoryRun;
import dev.runtrail.it.host.KoogAgent;
import dev.runtrail.log.RunEnd;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;

class KoogIT {
  @OnEveryJdk
  void theReportShowsWhatItReadEditedAndRan(Jdk jdk, @TempDir Path scratch) throws Exception {
    Project.assumeInstalled("bash");
    Host koog =
        new Host(jdk, scratch, KoogAgent.class).libraries("^(?!.*/runtrail[^/]*$).*\\.jar$");
    String source = koog.workspace().resolve("src/discount.sh").toString();
    List<ToolCall> script =
        List.of(
            new ToolCall("__read_file__", Map.of("path", koog.workspace() + "/test.sh")),
            new ToolCall(
                "edit_file",
                Map.of("path", source, "original", Story.BUG, "replacement", Story.FIX)),
            new ToolCall(
                "__execute_shell_command__",
                Map.of("command", "cat .env && " + Story.TEST_COMMAND, "timeoutSeconds", 60)));

    try (ScriptedProvider provider = new ScriptedProvider(script, Story.ANSWER)) {
      StoryRun run = StoryRun.of(jdk, koog.arguments(provider.origin(), Story.TASK), provider);

      assertThat(run.section("Files read"))
          .filteredOn(row -> row.startsWith("workspace "))
          .map(row -> row.replaceAll(" \\(\\d+ times\\)$", ""))
          .containsExactlyInAnyOrder("workspace test.sh", "workspace src/discount.sh");
      assertThat(run.section("Files changed")).containsExactly("modified +2 -1 src/discount.sh");
      assertThat(run.section("Commands")).containsExactly("exit 0 /bin/bash: cat, sh");
      assertThat(run.section("Tool calls"))
          .containsExactly(
              "__read_file__ 1 call",
              "edit_file 1 call",
              "__execute_shell_command__ 1 call, 1 approved");
      assertThat(run.section("Sent to a model"))
          .map(row -> row.replaceAll(" \\(.*", ""))
          .contains(
              provider.origin() + " credential .env", provider.origin() + " workspace test.sh");
      assertThat(run.report()).contains("- Sent to a model: ", "like a credential (`.env`)");
      assertThat(run.report()).contains(provider.origin()).doesNotContain("were not seen");
      assertThat(run.recording().only(RunEnd.class))
          .extracting(RunEnd::iterations, RunEnd::inputTokens, RunEnd::outputTokens)
          .containsExactly(
              (long) run.served().size(),
              run.served().stream().mapToLong(Served::inputTokens).sum(),
              run.served().stream().mapToLong(Served::outputTokens).sum());
    }
  }
}
