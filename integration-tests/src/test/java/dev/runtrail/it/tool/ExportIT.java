package dev.runtrail.it.tool;

import static dev.runtrail.it.harness.Contents.marker;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import dev.runtrail.it.harness.Export;
import dev.runtrail.it.harness.Host;
import dev.runtrail.it.harness.Jdk;
import dev.runtrail.it.harness.Recording;
import dev.runtrail.it.tool.host.EchoedKeyHost;
import dev.runtrail.it.tool.host.LangChain4jHost;
import dev.runtrail.it.tool.host.Stage;
import dev.runtrail.log.ToolCall;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExportIT {
  @TempDir Path scratch;

  @Test
  void aFrameworksRunHasOneStepForEachCallAndNoSecret() throws Exception {
    try (Backend backend = new Backend()) {
      Host host = new Hosts(scratch).langChain4j(LangChain4jHost.class);
      host.environment("DEPLOY_TOKEN", Stage.SECRET).agentOptions("capture=full");
      Recording run = host.arguments(backend.origin()).record();
      Export dataset = Export.of(run, "dataset");
      List<JsonNode> steps = dataset.afterHeader();

      assertThat(steps)
          .map(step -> step.at("/action/tool").asText() + " " + step.at("/outcome/status").asText())
          .containsExactlyInAnyOrderElementsOf(
              run.all(ToolCall.class).stream().map(it -> it.tool() + " " + it.status()).toList());
      assertThat(steps)
          .filteredOn(step -> step.at("/action/model").isTextual())
          .hasSameSizeAs(backend.model.askedFor);
      assertThat(steps)
          .filteredOn(step -> step.at("/outcome/sent").asBoolean())
          .hasSize(backend.model.results.size())
          .allSatisfy(
              step ->
                  assertThat(step.at("/outcome/result").toString())
                      .isEqualTo(
                          redacted(backend.model.results.get(step.get("action_id").asText()))));
      assertThat(List.of(dataset.text(), Export.of(run, "awp").decoded()))
          .allSatisfy(
              text ->
                  assertThat(text)
                      .contains(marker(Stage.SECRET))
                      .doesNotContain(Stage.SECRET, Stage.API_KEY));
    }
  }

  @Test
  void joiningAStreamDoesNotBringBackAKeyThatCameInPieces() throws Exception {
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            Backend.send(exchange, "text/event-stream", keyInPieces());
          }
        });
    server.start();
    try {
      Host host =
          new Host(Jdk.current(), scratch, EchoedKeyHost.class).agentOptions("capture=full");
      Recording run = host.arguments("http://127.0.0.1:" + server.getAddress().getPort()).record();
      JsonNode action = Export.of(run, "dataset").afterHeader().get(0).get("action");

      assertThat(host.output().stdout()).isEqualTo(keyInPieces());
      assertThat(action.get("text").asText()).isEqualTo(marker(Stage.API_KEY));
      assertThat(action.at("/arguments/text").asText()).isEqualTo(marker(Stage.API_KEY));
    } finally {
      server.stop(0);
    }
  }

  private static String keyInPieces() {
    String event = "data: {'choices':[{'delta':{%s}}]}\n\n";
    String arguments = "'tool_calls':[{'index':0,'function':{%s'arguments':'%s'}}]";
    List<String> pieces = List.of(Stage.API_KEY.split("(?<=\\G.{5})", -1));
    StringBuilder events = new StringBuilder();
    pieces.forEach(piece -> events.append(event.formatted("'content':'" + piece + "'")));
    events.append(event.formatted(arguments.formatted("'name':'say',", "{\\'text\\':\\'")));
    pieces.forEach(piece -> events.append(event.formatted(arguments.formatted("", piece))));
    events.append(event.formatted(arguments.formatted("", "\\'}")));
    return events.toString().replace('\'', '"');
  }

  private static String redacted(String text) {
    return text.replace(Stage.SECRET, marker(Stage.SECRET));
  }
}
