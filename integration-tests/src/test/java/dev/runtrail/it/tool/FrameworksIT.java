package dev.runtrail.it.tool;

import static dev.runtrail.it.tool.host.KoogHost.SHELL;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runtrail.it.harness.Host;
import dev.runtrail.it.harness.Jdk;
import dev.runtrail.it.harness.Project;
import dev.runtrail.it.tool.host.AdkHost;
import dev.runtrail.it.tool.host.KoogHost;
import dev.runtrail.it.tool.host.KoogToolsHost;
import dev.runtrail.it.tool.host.LangChain4jHost;
import dev.runtrail.it.tool.host.McpHost;
import dev.runtrail.it.tool.host.SpringAiHost;
import dev.runtrail.it.tool.host.SpringManagerHost;
import dev.runtrail.log.ShellExec;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The hooks touch no class of the JDK, so one JDK is enough. */
class FrameworksIT {
  private static final String MCP_NEEDS =
      "reactor-core|reactive-streams|/jackson/|networknt|/itu/|snakeyaml|slf4j-(api|nop)";
  private static final String MCP = MCP_NEEDS + "|modelcontextprotocol/sdk";
  private static final String SPRING =
      MCP + "|springframework|micrometer|commons-logging|victools|classmate|antlr|swagger|jspecify";
  private static final String KOOG =
      "koog|kotlin|ktor|httpcomponents/(client|core)5|fasterxml|slf4j-(api|nop)|reactive-streams";
  private static final List<String> SPRING_CALLS =
      List.of(
          "works ok",
          "fails error",
          "works ok",
          "delegates ok",
          "works ok",
          "callsAnother ok",
          "own ok",
          "ownFails error",
          "retries ok",
          "retries ok",
          "works ok",
          "works ok",
          "batch ok",
          "hops ok",
          "unknown error");

  @TempDir Path scratch;

  @Test
  void langChain4jBlockingStreamingConcurrentAndAsync() throws Exception {
    Trial trial =
        Trial.of(
            host(LangChain4jHost.class)
                .libraries("langchain4j|fasterxml/jackson/core|slf4j-(api|nop)|jtokkit|mutiny"));

    trial.assertEveryCallRecorded("direct", "works", "fails");
    assertThat(trial.calls())
        .containsExactly(
            "works ok",
            "fails error",
            "works ok",
            "delegates ok",
            "wrapped ok",
            "works ok",
            "fails error",
            "batch ok",
            "unknown error",
            "meets ok",
            "meets ok",
            "works ok",
            "fails error",
            "later ok",
            "works ok",
            "failsLater error",
            "direct ok",
            "hangs error");
  }

  @Test
  void springAi2WithWrappersAndMcp() throws Exception {
    Trial trial =
        Trial.of(
            host(SpringAiHost.class)
                .libraries(SPRING + "|com/openai|okhttp-jvm|okio|kotlin-(stdlib|reflect)|jtokkit"));

    trial.assertEveryCallRecorded("works", "remote", "retries", "works", "works");
    assertThat(trial.calls())
        .startsWith(SPRING_CALLS.toArray(String[]::new))
        .endsWith(
            "unknown error",
            "sync_remote ok mcp",
            "sync_remoteFails error mcp",
            "async_remote ok mcp",
            "remote ok mcp",
            "usesMcp ok",
            "works ok",
            "hangs error");
  }

  @Test
  void springAi1() throws Exception {
    Path model = library("spring-ai-model-1");
    Host host = host(SpringManagerHost.class).classPath(model).libraries(SPRING);

    assertThat(Trial.of(host).calls()).isEqualTo(SPRING_CALLS);
    assertThat(host.output().stdout()).endsWith(model.getFileName() + "\n");
  }

  @Test
  void mcpHasOneRecordForEachRequestSent() throws Exception {
    Trial trial = Trial.of(host(McpHost.class).libraries(MCP + "|runtrail-api|/api/target"));

    trial.assertEveryCallRecorded(trial.mcp().called.toArray(String[]::new));
    assertThat(trial.calls())
        .containsExactly(
            "remote ok mcp",
            "remoteFails error mcp",
            "remoteUnknown error mcp",
            "remoteBreaks error mcp",
            "remoteGarbles error mcp",
            "typed error mcp",
            "thrice ok mcp",
            "thrice ok mcp",
            "thrice ok mcp",
            "remoteHangs error mcp",
            "helper ok mcp",
            "reported ok mcp");
  }

  @Test
  void koogApprovesAndRejectsAtOnceOrAfterSuspending() throws Exception {
    Project.assumeInstalled("bash");
    Trial trial = Trial.of(host(KoogHost.class).libraries(KOOG));

    trial.assertEveryCallRecorded(SHELL, "works", SHELL);
    String ran = SHELL + " ok";
    String refused = SHELL + " error";
    assertThat(trial.calls().subList(0, 2)).containsExactlyInAnyOrder(refused, "works ok");
    assertThat(trial.calls().stream().skip(2))
        .containsExactly(
            "works ok",
            "fails error",
            "unknown error",
            "works ok",
            "delegates ok",
            "remote ok mcp",
            "remoteFails error mcp",
            ran,
            refused,
            ran,
            refused,
            refused,
            ran,
            "hangs error");
    String yes = SHELL + " approved by Koog";
    String no = SHELL + " rejected by Koog";
    assertThat(trial.approvals()).containsExactly(no, yes, no, yes, no, yes);
    assertThat(trial.resultsSaying("denied")).isEqualTo(2);
    assertThat(trial.recording().all(ShellExec.class)).hasSize(3);
  }

  @Test
  void koogGivesAnApprovalToTheModelsToolAndHidesNoFailure() throws Exception {
    Project.assumeInstalled("bash");
    Trial trial = Trial.of(host(KoogToolsHost.class).libraries(KOOG));

    assertThat(trial.calls())
        .containsExactly(
            "bash ok",
            "denied error",
            "deploy error",
            "garbled error",
            "edit_file error",
            "edit_file ok");
    assertThat(trial.approvals())
        .containsExactly(
            "bash approved by Koog", "denied rejected by Koog", "deploy rejected by Koog");
  }

  @Test
  void adkWithMcp1RecordsAGatedCallOnce() throws Exception {
    Trial trial =
        Trial.of(
            host(AdkHost.class)
                .classPath(library("mcp-core-1"))
                .classPath(library("mcp-json-jackson3-1"))
                .libraries(
                    MCP_NEEDS
                        + "|com/google|rxjava|opentelemetry|okhttp-jvm|okio|kotlin-(stdlib|reflect)"));

    trial.assertEveryCallRecorded();
    assertThat(trial.calls())
        .containsExactly(
            "works ok",
            "fails error",
            "later ok",
            "later ok",
            "works ok",
            "delegates ok",
            "guarded error",
            "fine ok",
            "remote ok mcp",
            "remoteFails error mcp",
            "unknown error",
            "works ok",
            "failsLater error",
            "waits error",
            "gated ok",
            "gated error",
            "pays ok",
            "pays error",
            "pays error");
    assertThat(trial.approvals())
        .containsExactly(
            "gated approved by Google ADK",
            "gated rejected by Google ADK",
            "pays approved by Google ADK",
            "pays rejected by Google ADK");
    assertThat(trial.resultsSaying("let through")).isEqualTo(1);
    assertThat(trial.resultsSaying("is rejected")).isEqualTo(1);
  }

  private static Path library(String name) {
    return Project.ROOT.resolve("integration-tests/target/libraries/" + name + ".jar");
  }

  /** Log lines lose their time, which no two runs share. */
  private Host host(Class<?> main) throws Exception {
    return new Host(Jdk.current(), scratch, main)
        .jvmOptions(
            "-XX:TieredStopAtLevel=1", "-Djava.util.logging.SimpleFormatter.format=%5$s%6$s%n");
  }
}
