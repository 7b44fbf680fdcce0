package dev.runtrail.it.tool;

import static dev.runtrail.it.tool.Backend.JSON;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** An MCP server whose tools do as their names say. */
final class McpEndpoint {
  static final String NAME = "Loopback Tools";

  final List<String> called = new CopyOnWriteArrayList<>();

  void serve(JsonNode request, HttpExchange exchange) throws IOException {
    ObjectNode response = JSON.createObjectNode().put("jsonrpc", "2.0");
    ObjectNode result = response.<ObjectNode>set("id", request.get("id")).putObject("result");
    String tool = request.at("/params/name").asText();
    switch (request.get("method").asText()) {
      case "initialize" -> {
        result.set("protocolVersion", request.at("/params/protocolVersion"));
        result.putObject("capabilities").putObject("tools");
        result.putObject("serverInfo").put("name", NAME).put("version", "1");
      }
      case "tools/list" ->
          List.of("remote", "remoteFails", "typed").forEach(name -> list(name, result));
      case "tools/call" -> {
        called.add(tool);
        result.put("isError", tool.equals("remoteFails"));
        result.putArray("content").addObject().put("type", "text").put("text", "from afar");
      }
      default -> {}
    }
    if (tool.equals("remoteGarbles")) {
      result.put("content", 7);
    } else if (tool.equals("typed")) {
      result.putObject("structuredContent");
    } else if (tool.equals("remoteUnknown")) {
      response.remove("result");
      response.putObject("error").put("code", -32602).put("message", "no such tool");
    }
    if (!request.has("id") || tool.equals("remoteHangs")) {
      exchange.sendResponseHeaders(202, -1);
    } else if (tool.equals("remoteBreaks")) {
      exchange.sendResponseHeaders(500, -1);
    } else {
      Backend.send(exchange, "application/json", response);
    }
  }

  private static void list(String name, ObjectNode result) {
    ObjectNode tool =
        result.withArray("tools").addObject().put("name", name).put("description", name);
    ObjectNode schema = tool.putObject("inputSchema").put("type", "object");
    schema.putObject("properties").putObject("command").put("type", "string");
    if (name.equals("typed")) {
      tool.putObject("outputSchema").put("type", "object").putArray("required").add("count");
    }
  }
}
