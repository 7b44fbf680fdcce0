package dev.runtrail.export.ocsf;

import static dev.runtrail.export.ocsf.OcsfClass.API;
import static dev.runtrail.export.ocsf.OcsfClass.HTTP;
import static dev.runtrail.export.ocsf.OcsfClass.NETWORK;
import static java.util.Objects.requireNonNullElse;

import dev.runtrail.log.Begin;
import dev.runtrail.log.Endpoint;
import dev.runtrail.log.JsonObject;
import dev.runtrail.log.NetConnect;
import dev.runtrail.log.Outcome;
import dev.runtrail.log.ProviderRequest;
import dev.runtrail.log.ToolCall;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Network, HTTP and API Activity. */
final class NetworkEvents {
  /** In the order of their activity ids, from 1. */
  private static final List<String> METHODS =
      List.of("CONNECT", "DELETE", "GET", "HEAD", "OPTIONS", "POST", "PUT", "TRACE", "PATCH");

  /** As the JDK spells addresses. */
  private static final Pattern ADDRESS =
      Pattern.compile(
          "((25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)(\\.(?!$)|$)){4}"
              + "|(\\p{XDigit}{1,4}:){7}\\p{XDigit}{1,4}");

  private static final Pattern HOST_AND_PORT = Pattern.compile("\\[?(.*?)]?:(\\d{1,9})");
  private static final int LAST_PORT = 65_535;

  private static final Activity OPEN = NETWORK.activity(1, "Open");
  private static final Activity FAIL = NETWORK.activity(4, "Fail");
  private static final Activity REFUSE = NETWORK.activity(5, "Refuse");
  private static final Activity BEGIN_REQUEST = HTTP.activity(OcsfClass.OTHER, "Begin Request");
  private static final Activity TOOL_CALL = API.activity(OcsfClass.OTHER, "Tool Call");
  private static final Activity MODEL_CALL = API.activity(OcsfClass.OTHER, "Model Call");

  private NetworkEvents() {}

  static Draft of(NetConnect peer, JsonObject source) {
    Draft draft =
        switch (peer.outcome()) {
          case Outcome.OK -> OPEN.draft();
          case Outcome.BLOCKED -> REFUSE.draft();
          default -> FAIL.draft();
        };
    return draft
        .put("src_endpoint", source)
        .put("dst_endpoint", endpoint(peer.host(), peer.address(), peer.port()))
        .put("connection_info", new JsonObject().put("direction_id", 2))
        .outcome(peer.outcome());
  }

  static Draft of(Begin begin, JsonObject source) {
    return BEGIN_REQUEST
        .draft()
        .put("src_endpoint", source)
        .put("dst_endpoint", endpoint(begin.target()))
        .put("http_request", request(begin.target()))
        .pending();
  }

  static Draft of(ProviderRequest request, JsonObject source) {
    int method = METHODS.indexOf(requireNonNullElse(request.method(), ""));
    JsonObject head =
        request(request.origin())
            .put("http_method", method < 0 ? null : request.method())
            .put("body_length", Draft.integer(request.requestBytes()));
    Long code = Draft.integer(request.statusCode());
    JsonObject response =
        new JsonObject()
            .put("code", code)
            .put("body_length", Draft.integer(request.responseBytes()));
    return (request.isModelCall() ? modelCall(request) : exchange(request.method(), method).draft())
        .put("src_endpoint", source)
        .put("dst_endpoint", endpoint(request.origin()))
        .put("http_request", head)
        .put("http_response", code == null ? null : response)
        .put("duration", request.durationMs())
        .outcome(request.outcome())
        .with(request.leaks() ? Draft.Severity.HIGH : Draft.Severity.INFORMATIONAL);
  }

  static Draft of(ToolCall call, JsonObject source) {
    JsonObject service = call.server() == null ? null : Draft.named(call.server());
    return TOOL_CALL
        .draft()
        .put("api", new JsonObject().put("operation", call.tool()).put("service", service))
        .put("src_endpoint", source)
        .put("duration", call.durationMs())
        .outcome(call.status());
  }

  private static Activity exchange(@Nullable String method, int index) {
    if (method == null) {
      return HTTP.activity(0, "Unknown");
    }
    return index < 0
        ? HTTP.activity(OcsfClass.OTHER, method)
        : HTTP.activity(index + 1, method.charAt(0) + method.substring(1).toLowerCase(Locale.ROOT));
  }

  private static Draft modelCall(ProviderRequest request) {
    JsonObject service = Draft.named(request.provider());
    JsonObject context =
        new JsonObject()
            .put("service", service)
            .put("prompt_tokens", Draft.integer(request.inputTokens()))
            .put("completion_tokens", Draft.integer(request.outputTokens()));
    List<JsonObject> files =
        request.carries().stream()
            .map(file -> Draft.named(file.path()).put("type", "file"))
            .toList();
    return MODEL_CALL
        .draft()
        .inProfile("ai_operation")
        .put("api", new JsonObject().put("operation", "model_call").put("service", service))
        .put("ai_model", Draft.named(request.model()).put("ai_provider", request.provider()))
        .put("message_context", context)
        .put("resources", files.isEmpty() ? null : files);
  }

  private static JsonObject request(String origin) {
    return new JsonObject().put("url", new JsonObject().put("url_string", origin));
  }

  private static JsonObject endpoint(String origin) {
    Matcher parts = HOST_AND_PORT.matcher(Endpoint.ofOrigin(origin));
    return parts.matches()
        ? endpoint(parts.group(1), null, Long.valueOf(parts.group(2)))
        : Draft.named(origin);
  }

  /** Without a port, the host is a Unix socket's path. */
  private static JsonObject endpoint(String host, @Nullable String address, @Nullable Long port) {
    if (port == null) {
      return Draft.named(host);
    }
    String ip = requireNonNullElse(address, host);
    boolean hasIp = ADDRESS.matcher(ip).matches();
    return new JsonObject()
        .put("hostname", hasIp && ip.equals(host) ? null : host)
        .put("ip", hasIp ? ip : null)
        .put("port", port >= 0 && port <= LAST_PORT ? port : null);
  }
}
