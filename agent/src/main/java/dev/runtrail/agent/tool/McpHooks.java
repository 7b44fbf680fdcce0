package dev.runtrail.agent.tool;

import static dev.runtrail.capture.Members.find;
import static dev.runtrail.log.Act.Kind.TOOL;
import static java.util.Objects.requireNonNull;

import dev.runtrail.agent.hook.Call;
import dev.runtrail.agent.hook.Hook;
import dev.runtrail.capture.GapReason;
import dev.runtrail.capture.Members;
import dev.runtrail.capture.WeakTable;
import dev.runtrail.capture.tool.ToolRun;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * The MCP Java SDK's client. Its {@code callTool} only builds a {@code Mono}, so a call is each
 * request that a subscription sends, and ends with the sink that awaits the response.
 */
final class McpHooks {
  private static final String CLIENT = "io.modelcontextprotocol.client.McpAsyncClient";
  private static final String SESSION = "io.modelcontextprotocol.spec.McpClientSession";
  private static final String SINK = "reactor.core.publisher.MonoCreate$DefaultMonoSink";
  private static final String REQUEST = "(Lio/modelcontextprotocol/spec/McpSchema$CallToolRequest;";
  private static final String SEND =
      "lambda$sendRequest$(Ljava/lang/String;Ljava/lang/String;Ljava/lang/Object;"
          + "Lreactor/util/context/ContextView;Lreactor/core/publisher/MonoSink;)";
  private static final String RESPONSE = "Lio/modelcontextprotocol/spec/McpSchema$JSONRPCResponse;";
  private static final String DECODE = "Lio/modelcontextprotocol/json/TypeRef;" + RESPONSE;
  private static final String UNKNOWN = "unknown";

  /** A framework's call has work left after a good response, so the framework ends it. */
  private record Sent(ToolRun run, boolean isFrameworks) {
    void succeed() {
      if (!isFrameworks) {
        run.end(true);
      }
    }
  }

  private final Tools tools;
  private final OnThread<Sent> answering = new OnThread<>();
  private final WeakTable<ToolRun> callersByRequest;
  private final WeakTable<String> serversBySession;
  private final WeakTable<Sent> sentBySink;

  McpHooks(Tools tools) {
    this.tools = tools;
    callersByRequest = tools.table(unused -> {});
    serversBySession = tools.table(unused -> {});
    sentBySink = tools.table(sent -> sent.run().giveUp());
  }

  List<Hook> table() {
    return List.of(
        Hook.on(CLIENT, "callTool" + REQUEST, this::built).gates(TOOL),
        Hook.on(
                CLIENT,
                "lambda$callTool$" + REQUEST + "Lio/modelcontextprotocol/client/",
                this::initialized)
            .gates(TOOL),
        Hook.on(SESSION, SEND, this::send).gates(TOOL),
        Hook.on(SESSION, "lambda$sendRequest$(" + DECODE, this::decode)
            .or("lambda$sendRequest$(Ljava/lang/String;" + DECODE),
        Hook.on(CLIENT, "validateToolResult(", this::validate));
  }

  /** Reactor may well be in use before the SDK is. */
  List<Hook> sinkTable() {
    Hook.Handler failed = this::failed;
    return List.of(
        Hook.on(SINK, "success(Ljava/lang/Object;)", this::answered),
        Hook.on(SINK, "error(Ljava/lang/Throwable;)", failed),
        Hook.on(SINK, "cancel()", failed));
  }

  /** The request may be sent from another thread, which knows nothing of who asked. */
  private void built(Call call) {
    ToolRun caller = tools.current.get();
    Object request = call.nullableArgument(0, Object.class);
    if (caller != null && request != null) {
      callersByRequest.put(request, caller);
    }
  }

  private void initialized(Call call) {
    Object initialization = call.argument(1, Object.class);
    Object server = find(held(initialization, "result"), "serverInfo");
    String name = server != null && find(server, "name") instanceof String given ? given : UNKNOWN;
    serversBySession.put(held(initialization, "mcpClientSession"), name);
    Object request = call.nullableArgument(0, Object.class);
    if (request != null && tools.areJudged()) {
      judge(call, request, name);
    }
  }

  /**
   * The server is known by now, and the request's time-out does not yet run while a user thinks.
   */
  private void judge(Call call, Object request, String server) {
    ToolRun caller = callersByRequest.get(request);
    ToolRun run = caller != null && caller.awaitsRequest(toolOf(request)) ? caller : start(request);
    run.servedBy(server);
    if (!Tools.refuses(run, refusal -> call.returnInstead(ErrorResults.mcp(request, refusal)))
        && !run.equals(caller)) {
      run.withdraw(); // Sending starts it.
    }
  }

  private void send(Call call) {
    Object request = call.nullableArgument(2, Object.class);
    if (request == null || !"tools/call".equals(call.nullableArgument(0, String.class))) {
      return;
    }
    ToolRun caller = callersByRequest.remove(request);
    Sent sent =
        caller != null && caller.forwardAs(toolOf(request))
            ? new Sent(caller, true)
            : new Sent(start(request), false);
    String server = serversBySession.get(call.self());
    sent.run().servedBy(server == null ? UNKNOWN : server);
    // A session that the host uses without a client has not been judged.
    if (server == null && Tools.refusesByThrowing(call, sent.run())) {
      return;
    }
    Object sink = call.argument(-1, Object.class);
    sentBySink.put(sink, sent);
    if (!sink.getClass().getName().equals(SINK)) {
      tools.recorder.gap(GapReason.HOOK_MISSING, SINK);
    }
  }

  private void answered(Call call) {
    Sent sent = sentBySink.remove(call.self());
    if (sent == null) {
      return;
    }
    Object result = find(call.argument(0, Object.class), "result");
    sent.run().returned(result instanceof Map<?, ?> ? result : null);
    if (result == null || Boolean.TRUE.equals(errorFlag(result))) {
      sent.run().fail();
    }
    Tools.finish(call, answering.enter(sent), sent::succeed, sent.run()::fail);
  }

  private void decode(Call call) {
    Sent sent = answering.get();
    if (sent != null) {
      call.onThrow(thrown -> sent.run().fail());
    }
  }

  /** The last step before the host has the result. */
  private void validate(Call call) {
    Sent sent = answering.get();
    if (sent != null) {
      call.onReturn(sent::succeed);
      call.onThrow(thrown -> sent.run().fail());
    }
  }

  /** A time-out cancels the sink too. */
  private void failed(Call call) {
    Sent sent = sentBySink.remove(call.self());
    if (sent != null) {
      sent.run().fail();
    }
  }

  private ToolRun start(Object request) {
    return tools.runs.startParsed(toolOf(request), (Map<?, ?>) find(request, "arguments"));
  }

  private static String toolOf(Object request) {
    return String.valueOf(find(request, "name"));
  }

  /** A transport within one JVM hands over the server's own object. */
  private static @Nullable Object errorFlag(Object result) {
    return result instanceof Map<?, ?> json ? json.get("isError") : find(result, "isError");
  }

  private static Object held(Object holder, String field) {
    return requireNonNull(Members.get(holder, field, AtomicReference.class).get());
  }
}
