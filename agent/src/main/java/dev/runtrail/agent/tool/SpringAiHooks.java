package dev.runtrail.agent.tool;

import static dev.runtrail.log.Act.Kind.TOOL;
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
  private static final String SYNC_MCP = PACKAGE + "mcp.SyncMcpToolCallback";
  private static final String ASYNC_MCP = PACKAGE + "mcp.AsyncMcpToolCallback";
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
        Hook.on(MANAGER, "executeToolCall(", this::loop).gates(TOOL),
        Hook.on(MANAGER, "executeToolCall(", this::next)
            .after("java.util.Iterator.next")
            .gates(TOOL),
        Hook.on(
                MANAGER,
                "lambda$executeToolCall$(Lorg/springframework/ai/tool/ToolCallback;",
                this::judge)
            .gates(TOOL),
        Hook.on(MANAGER, "lambda$executeToolCall$(", this::returned)
            .after(PACKAGE + "tool.ToolCallback.call"),
        Hook.on(MANAGER, "lambda$executeToolCall$(", this::explained)
            .after(PACKAGE + "tool.execution.ToolExecutionExceptionProcessor.process")
            .optional(),
        Hook.on(PACKAGE + "tool.method.MethodToolCallback", CALL, execute).gates(TOOL),
        Hook.on(PACKAGE + "tool.function.FunctionToolCallback", CALL, execute).gates(TOOL));
  }

  List<Hook> mcpTable() {
    Hook.Handler forward = this::forward;
    return List.of(
        Hook.on(SYNC_MCP, CALL, forward).gates(TOOL),
        Hook.on(ASYNC_MCP, CALL, forward).gates(TOOL));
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
      String arguments = (String) Members.find(request, "arguments");
      loop.run = tools.runs.start(Members.get(request, "name", String.class), arguments);
      loop.run.answers(Members.find(request, "id"));
      loop.run.awaitExecutor(key(arguments));
      tools.current.enter(loop.run);
    }
  }

  /** The model gets a tool's error as plain text. */
  private void judge(Call call) {
    String callback = call.argument(0, Object.class).getClass().getName();
    boolean isAdapter = callback.equals(SYNC_MCP) || callback.equals(ASYNC_MCP);
    if (tools.areJudged() && !(isAdapter && tools.mayJudgeLater())) {
      Tools.refuses(loopsCall(), call::returnInstead);
    }
  }

  private void returned(Call call) {
    loopsCall().returned(call.nullableArgument(0, Object.class));
    loopsCall().end(true);
  }

  /** What the model is told of an exception. The call ends when the loop moves on. */
  private void explained(Call call) {
    loopsCall().returned(call.nullableArgument(0, Object.class));
  }

  private ToolRun loopsCall() {
    return requireNonNull(requireNonNull(loops.get()).run, "the loop started no call");
  }

  private void execute(Call call) {
    String tool = nameIn(call.self(), "toolDefinition");
    ToolRun joined = join(call, tool);
    ToolRun run =
        joined == null ? tools.runs.start(tool, call.nullableArgument(0, String.class)) : joined;
    if (Tools.refuses(
        run, refusal -> call.throwInstead(ErrorResults.springAi(call.self(), refusal)))) {
      return;
    }
    if (joined != null) {
      tools.during(call, joined);
    } else {
      tools.during(
          call,
          run,
          () -> {
            run.returned(call.nullableResult(String.class));
            run.end(true);
          });
    }
  }

  /** An adapter that is called directly leaves the record to {@link McpHooks}. */
  private void forward(Call call) {
    ToolRun run = join(call, Members.get(call.self(), "prefixedToolName", String.class));
    if (run != null) {
      run.knownToServerAs(nameIn(call.self(), "tool"));
      tools.during(call, run);
    }
  }

  private @Nullable ToolRun join(Call callback, String tool) {
    String key = key(callback.nullableArgument(0, String.class));
    return tools.join(tools.current.get(), tool, key);
  }

  /** A callback is not told the call's id. The loop passes it an empty object for no arguments. */
  private static String key(@Nullable String arguments) {
    return arguments == null || arguments.isBlank() ? "{}" : arguments;
  }

  private static String nameIn(Object callback, String field) {
    return Members.get(Members.get(callback, field, Object.class), "name", String.class);
  }
}
