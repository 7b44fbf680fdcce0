package dev.runtrail.agent.http.ktor;

import dev.runtrail.agent.hook.Call;
import dev.runtrail.agent.hook.Hook;
import dev.runtrail.agent.hook.Methods;
import dev.runtrail.capture.Members;
import dev.runtrail.capture.WeakTable;
import dev.runtrail.capture.http.Exchange;
import dev.runtrail.capture.http.Exchanges;
import dev.runtrail.capture.http.Origin;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Ktor's CIO engine. The hooked functions suspend: each is entered again, perhaps on another
 * thread, with null for every argument but the last, which is its own saved state.
 */
final class CioHooks {
  private static final String ENGINE = "io.ktor.client.engine.cio.";
  private static final String CODEC = "io.ktor.http.cio.";

  private final Exchanges exchanges;
  private final CioBodies bodies = new CioBodies();

  /** By a connection's input, the exchange whose response comes next. */
  private final WeakTable<Exchange> byInput = new WeakTable<>(exchange -> {});

  /** A pipeline takes its next task, then parses that one's response. */
  @SuppressWarnings("ThreadLocalUsage") // There is one instance.
  private final ThreadLocal<@Nullable Exchange> nextInPipeline = new ThreadLocal<>();

  private CioHooks(Exchanges exchanges) {
    this.exchanges = exchanges;
  }

  static List<Hook> table(Exchanges exchanges) {
    CioHooks hooks = new CioHooks(exchanges);
    List<Hook> table =
        new ArrayList<>(
            List.of(
                Hook.on(ENGINE + "Endpoint", "execute(", hooks::execute),
                Hook.on(ENGINE + "UtilsKt", "writeRequest(", hooks::writeRequest),
                Hook.on(ENGINE + "UtilsKt", "writeHeaders(", hooks::writeHeaders),
                Hook.on(ENGINE + "UtilsKt", "processOutgoingContent(", hooks::writeBody),
                Hook.on(ENGINE + "UtilsKt", "readResponse(", hooks::readResponse),
                Hook.on(ENGINE + "ConnectionResponseTask", "component2()", hooks::nextInPipeline),
                Hook.on(CODEC + "HttpParserKt", "parseResponse(", hooks::parseResponse),
                Hook.on(
                    CODEC + "HttpBodyKt",
                    "parseHttpBody(Lio/ktor/http/HttpProtocolVersion;",
                    hooks::parseBody)));
    table.addAll(CioHeads.table());
    table.addAll(hooks.bodies.table());
    return table;
  }

  private void execute(Call call) throws IOException {
    Object request = call.nullableArgument(0, Object.class);
    Exchange exchange = request == null ? null : begin(request, call.argument(1, Object.class));
    Exchange followed = follow(call, exchange);
    call.onThrow(thrown -> followed.fail());
  }

  /** A request that a server's 417 turned down is sent again. */
  private void writeRequest(Call call) throws IOException {
    Object request = call.nullableArgument(0, Object.class);
    if (request != null && !exchanges.of(request).awaitsRequest()) {
      begin(request, call.argument(2, Object.class));
    }
  }

  private void writeHeaders(Call call) {
    Object request = call.nullableArgument(0, Object.class);
    if (request != null) {
      bodies.endUpload(call.argument(1, Object.class));
      CioHeads.build(call, exchanges.of(request));
    }
  }

  private void writeBody(Call call) {
    Object request = call.nullableArgument(0, Object.class);
    if (request != null) {
      bodies.upload(call.argument(2, Object.class), exchanges.of(request));
    }
  }

  private void readResponse(Call call) {
    Object input = call.nullableArgument(2, Object.class);
    if (input != null) {
      byInput.put(input, exchanges.of(call.argument(4, Object.class)));
    }
  }

  private void nextInPipeline(Call call) {
    call.onReturn(
        () ->
            nextInPipeline.set(
                exchanges.of(Members.get(call.result(Object.class), "request", Object.class))));
  }

  private void parseResponse(Call call) {
    Object input = call.nullableArgument(0, Object.class);
    Exchange pipelined = nextInPipeline.get();
    if (input != null && pipelined != null) {
      nextInPipeline.remove();
      byInput.put(input, pipelined);
    }
    Exchange exchange = follow(call, input == null ? null : readingFrom(input));
    call.onThrow(thrown -> exchange.fail());
    call.onReturn(
        () -> {
          Object response = call.nullableResult(Object.class);
          if (response == null) {
            exchange.fail();
          } else if (!(response instanceof Enum<?> /* COROUTINE_SUSPENDED */)) {
            CioHeads.responded(exchange, response);
          }
        });
  }

  private void parseBody(Call call) {
    Object input = call.nullableArgument(4, Object.class);
    if (input != null) {
      bodies.download(call.argument(5, Object.class), readingFrom(input));
    }
  }

  /** The call's coroutine context owns the exchange, since it lasts as long as the body. */
  private Exchange begin(Object request, Object context) throws IOException {
    CioBodies.checkVersion(request);
    Object url = Members.get(request, "url", Object.class);
    String scheme =
        Methods.get(Methods.get(url, "getProtocol", Object.class), "getName", String.class);
    String origin =
        Origin.of(
            scheme.replaceFirst("^ws", "http"),
            Methods.get(url, "getHost", String.class),
            Methods.get(url, "getPort", Integer.class));
    String method = CioHeads.method(Members.get(request, "method", Object.class));
    Exchange exchange = exchanges.begin(context, origin, method);
    exchanges.share(exchange, request);
    return exchange;
  }

  /** Given an exchange at a function's first entry, finds it at each later one, by its caller. */
  private Exchange follow(Call call, @Nullable Exchange atFirstEntry) {
    Object continuation = call.argument(-1, Object.class);
    if (atFirstEntry == null) {
      return exchanges.of(Methods.get(continuation, "getCompletion", Object.class));
    }
    exchanges.share(atFirstEntry, continuation);
    return atFirstEntry;
  }

  private Exchange readingFrom(Object input) {
    Exchange exchange = byInput.get(input);
    return exchange == null ? Exchange.NONE : exchange;
  }
}
