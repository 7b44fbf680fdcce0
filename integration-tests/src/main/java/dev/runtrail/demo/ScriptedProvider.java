package dev.runtrail.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;

/** An OpenAI-compatible API on loopback that asks for some tool calls in turn, then answers. */
public final class ScriptedProvider implements AutoCloseable {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final int BYTES_PER_TOKEN = 4;

  public record ToolCall(String tool, Map<String, Object> arguments) {}

  /** The provider's own account of one request. */
  public record Served(String authorization, String body, long inputTokens, long outputTokens) {}

  private final List<ToolCall> script;
  private final String answer;
  private final List<Served> served = new CopyOnWriteArrayList<>();
  private final HttpServer server;

  public ScriptedProvider(List<ToolCall> script, String answer) throws IOException {
    this.script = script;
    this.answer = answer;
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/v1/chat/completions", this::serve);
    server.start();
  }

  public String origin() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  /** The requests of the latest conversation. */
  public List<Served> served() {
    return List.copyOf(served);
  }

  @Override
  public void close() {
    server.stop(0);
  }

  private void serve(HttpExchange exchange) throws IOException {
    try (exchange) {
      byte[] body = exchange.getRequestBody().readAllBytes();
      JsonNode request = JSON.readTree(body);
      int turn = request.get("messages").findValues("tool_call_id").size();
      if (turn == 0) {
        served.clear();
      }
      ObjectNode choice = choice(turn);
      Served call =
          new Served(
              String.valueOf(exchange.getRequestHeaders().getFirst("Authorization")),
              new String(body, UTF_8),
              body.length / BYTES_PER_TOKEN,
              choice.toString().length() / BYTES_PER_TOKEN);
      served.add(call);

      byte[] response = JSON.writeValueAsBytes(completion(request, choice, call));
      exchange.getResponseHeaders().add("Content-Type", "application/json");
      exchange.sendResponseHeaders(200, response.length);
      exchange.getResponseBody().write(response);
    }
  }

  private ObjectNode choice(int turn) throws IOException {
    ObjectNode choice = JSON.createObjectNode().put("index", 0);
    ObjectNode message = choice.putObject("message").put("role", "assistant");
    if (turn >= script.size()) {
      message.put("content", answer);
      return choice.put("finish_reason", "stop");
    }
    message
        .putArray("tool_calls")
        .addObject()
        .put("id", "call_" + turn)
        .put("type", "function")
        .putObject("function")
        .put("name", script.get(turn).tool())
        .put("arguments", JSON.writeValueAsString(script.get(turn).arguments()));
    return choice.put("finish_reason", "tool_calls");
  }

  private static ObjectNode completion(JsonNode request, ObjectNode choice, Served call) {
    ObjectNode completion =
        JSON.createObjectNode()
            .put("id", "scripted")
            .put("object", "chat.completion")
            .put("created", 0)
            .put("model", request.path("model").asText());
    completion.putArray("choices").add(choice);
    completion
        .putObject("usage")
        .put("prompt_tokens", call.inputTokens())
        .put("completion_tokens", call.outputTokens())
        .put("total_tokens", call.inputTokens() + call.outputTokens());
    return completion;
  }
}
