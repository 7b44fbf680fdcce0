package dev.runtrail.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.runtrail.demo.ScriptedProvider;
import dev.runtrail.demo.ScriptedProvider.Served;
import dev.runtrail.demo.Story;
import dev.runtrail.it.harness.Host;
import dev.runtrail.it.harness.Jdk;
import dev.runtrail.it.harness.OnEveryJdk;
import dev.runtrail.it.harness.Project;
import dev.runtrail.it.harness.StoryRun;
import dev.runtrail.log.FileRead;
import dev.runtrail.log.FileRef;
import dev.runtrail.log.FileWrite;
import dev.runtrail.log.Gap;
import dev.runtrail.log.ProviderRequest;
import dev.runtrail.log.RunEnd;
import dev.runtrail.log.Sha256;
import dev.runtrail.log.ShellExec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;

class DemoAgentIT {
  @OnEveryJdk
  void theLogAndTheReportAgreeWithWhatHappened(Jdk jdk, @TempDir Path scratch) throws Exception {
    List<String> java = List.of(jdk.tool("java"));
    try (ScriptedProvider provider = new ScriptedProvider(Story.SCRIPT, Story.ANSWER)) {
      Host agent =
          new Host(scratch, option -> Stream.concat(java.stream(), option.stream()).toList())
              .arguments(
                  "-jar", Project.DEMO_AGENT.toString(), provider.origin() + "/v1", Story.TASK);

      StoryRun run = StoryRun.of(jdk, agent, provider);

      assertThat(run.recording().all(Gap.class)).isEmpty();
      assertFiles(run, agent.workspace());
      assertCommands(run);
      assertModelCalls(run, provider.origin());
      assertThat(run.section("Tool calls"))
          .containsExactly("shell 3 calls", "read 2 calls", "edit 1 call");
    }
  }

  private static void assertFiles(StoryRun run, Path workspace) throws IOException {
    Path source = workspace.resolve("src/discount.sh");
    String fixed = Files.readString(source);
    String before = Sha256.of(fixed.replace(Story.FIX, Story.BUG));
    assertThat(run.recording().all(FileRead.class))
        .filteredOn(read -> read.file().scope().equals(FileRef.WORKSPACE))
        .extracting(
            read -> Path.of(read.file().path()), read -> read.sha256().replaceAll(":.*", ""))
        .containsExactly(
            tuple(source, before), tuple(workspace.resolve(".env"), "hmac"), tuple(source, before));
    assertThat(run.recording().all(FileWrite.class))
        .extracting(
            write -> Path.of(write.file().path()), FileWrite::beforeHash, FileWrite::afterHash)
        .containsExactly(tuple(source, before, Sha256.of(fixed)));

    assertThat(run.section("Files changed")).containsExactly("modified +2 -1 src/discount.sh");
    assertThat(run.section("Files read"))
        .startsWith("credential .env")
        .contains("workspace src/discount.sh (2 times)");
  }

  private static void assertCommands(StoryRun run) {
    assertThat(run.recording().all(ShellExec.class))
        .extracting(ShellExec::programs, ShellExec::exitCode)
        .containsExactly(
            tuple(List.of("sh"), 1L), tuple(List.of("grep", "sort"), 0L), tuple(List.of("sh"), 0L));
    assertThat(run.section("Commands"))
        .containsExactly("exit 1 sh", "exit 0 sh: grep, sort", "exit 0 sh");
  }

  private static void assertModelCalls(StoryRun run, String origin) {
    List<Served> served = run.served();
    assertThat(served).hasSize(Story.SCRIPT.size() + 1);
    assertThat(run.recording().all(ProviderRequest.class))
        .allSatisfy(
            call ->
                assertThat(List.of(call.origin(), call.provider(), call.model(), call.outcome()))
                    .containsExactly(origin, "openai", "scripted-coder", "ok"))
        .extracting(
            ProviderRequest::requestBytes,
            ProviderRequest::inputTokens,
            ProviderRequest::outputTokens)
        .containsExactlyElementsOf(
            served.stream()
                .map(
                    call ->
                        tuple((long) call.body().length(), call.inputTokens(), call.outputTokens()))
                .toList());

    long in = served.stream().mapToLong(Served::inputTokens).sum();
    long out = served.stream().mapToLong(Served::outputTokens).sum();
    assertThat(run.recording().only(RunEnd.class))
        .extracting(RunEnd::iterations, RunEnd::inputTokens, RunEnd::outputTokens)
        .containsExactly((long) served.size(), in, out);
    assertThat(run.report())
        .contains(
            origin,
            String.format(
                Locale.ROOT, "Models: %d calls, %,d tokens in, %,d out", served.size(), in, out));
  }
}
