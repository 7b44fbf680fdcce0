package dev.runtrail.agent.tool;

import static java.util.Objects.requireNonNull;

import dev.runtrail.agent.hook.Call;
import dev.runtrail.agent.hook.Hook;
import dev.runtrail.capture.Members;
import dev.runtrail.capture.tool.ToolRun;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Spring AI's loop over the calls that a model asked for. A call starts when the loop reaches it,
 * and has failed unless the outermost callback returns, whoever implements that.
 */
final class SpringAiHooks {
  private static final String PACKAGE = "org.springframework.ai.";
  private static final String MANAGER = PACKAGE + "model.tool.DefaultToolCallingManager";
  private static final String REQUEST = PACKAGE + "chat.messages.AssistantMessage$ToolCall";
  private static final String CALL =
      "call(Ljava/lang/String;Lorg/springframework/ai/chat/model/ToolContext;)";

  private static final class Loop {
    @Nullable ToolRun run;

    void endCall(boolean succeeded) {
      if (run != null) {
        run.end(succeeded);
      }
    }
  }

  private final Tools tools;
  private final OnThread<Loop> loops = new OnThread<>();

  SpringAiHooks(Tools tools) {
    this.tools = tools;
  }

  List<Hook> table() {
    Hook.Handler execute = this::execute;
    return List.of(
        Hook.on(MANAGER, "executeToolCall(", this::loop),
        Hook.on(MANAGER, "executeToolCall(", this::next).after("java.util.Iterator.next"),
        Hook.on(MANAGER, "lambda$executeToolCall$(", this::returned)
            .after(PACKAGE + "tool.ToolCallback.call"),
        Hook.on(PACKAGE + "tool.method.MethodToolCallback", CALL, execute),
        Hook.on(PACKAGE + "tool.function.FunctionToolCallback", CALL, execute));
  }

  List<Hook> mcpTable() {
    Hook.Handler forward = this::forward;
    return List.of(
        Hook.on(PACKAGE + "mcp.SyncMcpToolCallback", CALL, forward),
        Hook.on(PACKAGE + "mcp.AsyncMcpToolCallback", CALL, forward));
  }

  private void loop(Call call) {
    Loop loop = new Loop();
    Runnable leaveLoop = loops.enter(loop);
    Runnable leaveRun = tools.current.enter(null);
    call.onExit(
        () -> {
          leaveRun.run();
          leaveLoop.run();
          loop.endCall(false);
        });
  }

  private void next(Call call) {
    Object request = call.nullableArgument(0, Object.class);
    if (request != null && request.getClass().getName().equals(REQUEST)) {
      Loop loop = requireNonNull(loops.get());
      loop.endCall(false);
      String arguments = (String) Members.find(request.getClass(), request, "arguments");
      loop.run = tools.runs.start(Members.get(request, "name", String.class), arguments);
      loop.run.awaitExecutor(key(arguments));
      tools.current.enter(loop.run);
    }
  }

  private void returned(Call call) {
    requireNonNull(requireNonNull(loops.get()).run, "the loop started no call").end(true);
  }

  private void execute(Call call) {
    String tool = nameIn(call.self(), "toolDefinition");
    if (join(call, tool) == null) {
      ToolRun run = tools.runs.start(tool, call.nullableArgument(0, String.class));
      tools.during(call, run, () -> run.end(true));
    }
  }

  /** An adapter that is called directly leaves the record to {@link McpHooks}. */
  private void forward(Call call) {
    ToolRun run = join(call, Members.get(call.self(), "prefixedToolName", String.class));
    if (run != null) {
      run.knownToServerAs(nameIn(call.self(), "tool"));
    }
  }

  private @Nullable ToolRun join(Call callback, String tool) {
    String key = key(callback.nullableArgument(0, String.class));
    ToolRun run = tools.join(tools.current.get(), tool, key);
    if (run != null) {
      tools.during(callback, run);
    }
    return run;
  }

  /** A callback is not told the call's id. The loop passes it an empty object for no arguments. */
  private static String key(@Nullable String arguments) {
    return arguments == null || arguments.isBlank() ? "{}" : arguments;
  }

  private static String nameIn(Object callback, String field) {
    return Members.get(Members.get(callback, field, Object.class), "name", String.class);
  }
}
