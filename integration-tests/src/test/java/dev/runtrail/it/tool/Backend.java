package dev.runtrail.it.tool;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** A model and an MCP server on loopback. */
final class Backend implements AutoCloseable {
  static final ObjectMapper JSON = new ObjectMapper();

  volatile ObedientModel model = new ObedientModel();
  volatile McpEndpoint mcp = new McpEndpoint();

  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final HttpServer server;

  Backend() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.setExecutor(threads);
    server.createContext("/", this::serve);
    server.start();
  }

  String origin() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  void reset() {
    model = new ObedientModel();
    mcp = new McpEndpoint();
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }

  private void serve(HttpExchange exchange) throws IOException {
    try (exchange) {
      JsonNode request = JSON.readTree(exchange.getRequestBody());
      String path = exchange.getRequestURI().getPath();
      if (!exchange.getRequestMethod().equals("POST")) {
        exchange.sendResponseHeaders(405, -1);
      } else if (path.equals("/mcp")) {
        mcp.serve(request, exchange);
      } else if (path.endsWith(":generateContent")) {
        send(exchange, "application/json", model.gemini(request));
      } else if (request.path("stream").asBoolean()) {
        String events = "data: " + model.openAi(request, "delta") + "\n\ndata: [DONE]\n\n";
        send(exchange, "text/event-stream", events);
      } else {
        send(exchange, "application/json", model.openAi(request, "message"));
      }
    }
  }

  static void send(HttpExchange exchange, String type, Object body) throws IOException {
    byte[] bytes = body.toString().getBytes(UTF_8);
    exchange.getResponseHeaders().add("Content-Type", type);
    exchange.sendResponseHeaders(200, bytes.length);
    exchange.getResponseBody().write(bytes);
  }
}
