package dev.runtrail.agent.http.apache;

import static dev.runtrail.agent.http.apache.Messages.VERSION_5;

import dev.runtrail.agent.hook.Call;
import dev.runtrail.agent.hook.Hook;
import dev.runtrail.agent.hook.Methods;
import dev.runtrail.capture.Members;
import dev.runtrail.capture.WeakTable;
import dev.runtrail.capture.http.Exchange;
import dev.runtrail.capture.http.Exchanges;
import dev.runtrail.capture.http.Headers;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * HttpClient 5's async clients. An exchange begins where the client connects, below redirects and
 * retries. It is followed from the call's runtime to its handler, and on to HttpCore's stream.
 */
final class Async5Hooks {
  private static final String CLIENT = "org.apache.hc.client5.http.impl.async.";
  private static final String HTTP_1 = "org.apache.hc.core5.http.impl.nio.ClientHttp1StreamHandler";
  private static final String HTTP_2 = "org.apache.hc.core5.http2.impl.nio.ClientH2StreamHandler";

  private final Exchanges exchanges;
  private final WeakTable<Upload> uploads = new WeakTable<>(upload -> {});
  private final WeakTable<IOException> refusals = new WeakTable<>(refusal -> {});

  private Async5Hooks(Exchanges exchanges) {
    this.exchanges = exchanges;
  }

  static List<Hook> table(Exchanges exchanges) {
    Async5Hooks hooks = new Async5Hooks(exchanges);
    List<Hook> table = new ArrayList<>();
    table.add(Hook.on(CLIENT + "AsyncConnectExec", "execute(", hooks::begin));
    table.add(Hook.on(CLIENT + "HttpAsyncMainClientExec", "execute(", hooks::refuse));
    table.add(Hook.on(CLIENT + "H2AsyncMainClientExec", "execute(", hooks::refuse));
    for (String runtime : List.of("InternalHttpAsyncExecRuntime", "InternalH2AsyncExecRuntime")) {
      table.add(Hook.on(CLIENT + runtime, "execute(", hooks::execute));
      table.add(Hook.on(CLIENT + runtime, "discardEndpoint()", hooks::end).or("releaseEndpoint()"));
    }
    for (String stream : List.of(HTTP_1, HTTP_2)) {
      table.add(Hook.on(stream, "commitRequest(", hooks::requested));
      table.add(Hook.on(stream + "$1", "write(Ljava/nio/ByteBuffer;)", hooks::write));
      table.add(Hook.on(stream, "consumeData(Ljava/nio/ByteBuffer;", hooks::received));
      table.add(Hook.on(stream, "failed(", hooks::end).or("releaseResources()"));
    }
    table.add(Hook.on(HTTP_1, "consumeHeader(", hooks::respondedOverHttp1));
    table.add(Hook.on(HTTP_1, "dataEnd(", call -> exchanges.of(call.self()).bodyEnded()));
    table.add(Hook.on(HTTP_2, "consumeHeader(Ljava/util/List;Z)", hooks::respondedOverHttp2));
    return table;
  }

  /**
   * A refusal thrown here would fail the call's future but never reach its consumer, on which Ktor
   * waits. So it is kept for the next step, whose exceptions the client hands to both.
   */
  private void begin(Call call) {
    Object route = Members.get(call.argument(2, Object.class), "route", Object.class);
    String method = VERSION_5.method(call.argument(0, Object.class));
    try {
      Exchange exchange = exchanges.begin(runtime(call), Messages.originOfRoute(route), method);
      call.onThrow(thrown -> exchange.fail());
    } catch (IOException refusal) {
      refusals.put(runtime(call), refusal);
    }
  }

  private void refuse(Call call) throws IOException {
    IOException refusal = refusals.remove(runtime(call));
    if (refusal != null) {
      throw refusal;
    }
  }

  private void execute(Call call) {
    exchanges.share(exchanges.of(call.self()), call.argument(1, Object.class));
  }

  private void requested(Call call) throws IOException {
    Object stream = call.self();
    Object request = call.argument(0, Object.class);
    if (VERSION_5.opensTunnel(request)) {
      return;
    }
    String method = VERSION_5.method(request);
    Exchange exchange = exchanges.of(Members.get(stream, "exchangeHandler", Object.class));
    if (exchange.awaitsRequest()) {
      exchanges.share(exchange, stream);
    } else {
      // The minimal clients have no step that connects.
      Object context = Members.get(stream, "context", Object.class);
      exchange = exchanges.begin(stream, VERSION_5.originWithoutRoute(request, context), method);
    }
    Headers headers = VERSION_5.headers(request);
    Object entity = call.nullableArgument(1, Object.class);
    if (entity != null) {
      // Nor have they made this header yet.
      if (Methods.find(entity, "getContentEncoding") instanceof String encoding
          && headers.value("Content-Encoding") == null) {
        headers.add("Content-Encoding", encoding);
      }
      uploads.put(stream, new Upload(exchange));
    }
    exchange.requested(method, VERSION_5.target(request), headers);
  }

  private void write(Call call) {
    Upload upload = uploads.get(Members.outer(call.self()));
    if (upload != null) {
      upload.write(call);
    }
  }

  private void respondedOverHttp1(Call call) {
    Object response = call.argument(0, Object.class);
    int status = VERSION_5.status(response);
    // The client takes a 101 as a switch to TLS, which the real answer follows.
    if (status >= 200) {
      Exchange exchange = exchanges.of(call.self());
      exchange.responded(status, VERSION_5.headers(response));
      if (call.nullableArgument(1, Object.class) == null) {
        exchange.bodyEnded();
      }
    }
  }

  /** Trailers come this way too. */
  private void respondedOverHttp2(Call call) {
    Exchange exchange = exchanges.of(call.self());
    Headers headers = Messages.copy(call.argument(0, List.class));
    String status = headers.value(":status");
    if (status != null && status.matches("\\d{3}")) {
      exchange.responded(Integer.parseInt(status), headers);
    }
    if (call.argument(1, Boolean.class)) {
      exchange.bodyEnded();
    }
  }

  /** Only HTTP/2 has a second argument, which ends the stream. */
  private void received(Call call) {
    Exchange exchange = exchanges.of(call.self());
    ByteBuffer piece = call.nullableArgument(0, ByteBuffer.class);
    if (piece != null) {
      exchange.received(piece);
    }
    if (Boolean.TRUE.equals(call.nullableArgument(-1, Object.class))) {
      exchange.bodyEnded();
    }
  }

  /** An exchange that went well is finished by now. */
  private void end(Call call) {
    exchanges.of(call.self()).fail();
  }

  private static Object runtime(Call step) {
    return Members.get(step.argument(2, Object.class), "execRuntime", Object.class);
  }
}
