package dev.runtrail.it.tool;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runtrail.it.harness.Host;
import dev.runtrail.it.harness.Recording;
import dev.runtrail.it.tool.host.Stage;
import dev.runtrail.log.Approval;
import dev.runtrail.log.HashKey;
import dev.runtrail.log.ProviderRequest;
import dev.runtrail.log.RunEnd;
import dev.runtrail.log.ToolCall;
import java.util.ArrayList;
import java.util.List;

/** A host that behaved as it does bare, and whose log agrees with the servers' own counts. */
record Trial(Recording recording, ObedientModel model, McpEndpoint mcp) {
  private static final List<String> OWN_ARGUMENTS = List.of("garbled", "edit_file");

  static Trial of(Host host) throws Exception {
    try (Backend backend = new Backend()) {
      host.arguments(backend.origin()).setUp(workspace -> backend.reset());
      Trial trial = new Trial(host.recordAsBare(), backend.model, backend.mcp);
      assertThat(host.output().exitCode()).as("%s", host.output()).isZero();
      trial.assertModelCalls();
      trial.assertArguments(HashKey.load(host.logDir().resolve(HashKey.FILE_NAME)));
      assertThat(trial.recording.all(ToolCall.class))
          .filteredOn(call -> McpEndpoint.NAME.equals(call.server()))
          .hasSameSizeAs(trial.mcp.called);
      return trial;
    }
  }

  /** Each call's tool and status, with {@code mcp} if it names the server. */
  List<String> calls() {
    return recording.all(ToolCall.class).stream()
        .map(call -> call.tool() + " " + call.status() + (call.server() == null ? "" : " mcp"))
        .toList();
  }

  List<String> approvals() {
    return recording.all(Approval.class).stream()
        .map(
            it -> it.toolName() + (it.approved() ? " approved by " : " rejected by ") + it.source())
        .toList();
  }

  long resultsSaying(String words) {
    return model.results.values().stream().filter(result -> result.contains(words)).count();
  }

  /** There is one record for each call that the model asked for, and each that the host made. */
  void assertEveryCallRecorded(String... madeByTheHost) {
    List<String> expected = new ArrayList<>(model.askedFor);
    expected.addAll(List.of(madeByTheHost));
    assertThat(recording.all(ToolCall.class))
        .extracting(ToolCall::tool)
        .containsExactlyInAnyOrderElementsOf(expected);
  }

  private void assertModelCalls() {
    assertThat(recording.only(RunEnd.class).iterations()).isEqualTo(model.requests);
    List<ProviderRequest> requests = recording.all(ProviderRequest.class);
    assertThat(requests.stream().mapToLong(it -> orZero(it.inputTokens())).sum())
        .isEqualTo(model.inputTokens);
    assertThat(requests.stream().mapToLong(it -> orZero(it.outputTokens())).sum())
        .isEqualTo(model.outputTokens);
    assertThat(requests.stream().flatMap(request -> request.toolCalls().stream()))
        .containsExactlyInAnyOrderElementsOf(model.askedFor);
  }

  private void assertArguments(HashKey key) throws Exception {
    String summary =
        "{\"sha256\":\"%s\",\"bytes\":%d,\"fields\":[\"command\",\"timeoutSeconds\"]}"
            .formatted(
                key.newHasher().update(Stage.ARGUMENTS.getBytes(UTF_8)).finish(),
                Stage.ARGUMENTS.length());
    assertThat(recording.all(ToolCall.class))
        .filteredOn(call -> call.argsSummary() != null && !OWN_ARGUMENTS.contains(call.tool()))
        .extracting(ToolCall::argsSummary)
        .containsOnly(summary);
    assertThat(recording.text()).doesNotContain(Stage.SECRET, Stage.API_KEY);
  }

  private static long orZero(Long tokens) {
    return tokens == null ? 0 : tokens;
  }
}
