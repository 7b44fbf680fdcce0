package dev.runtrail.agent.tool;

import dev.runtrail.agent.hook.Call;
import dev.runtrail.agent.hook.Hook;
import dev.runtrail.agent.tool.Dispatches.Dispatch;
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

  private final Tools tools;
  private final Dispatches dispatches;

  SpringAiHooks(Tools tools) {
    this.tools = tools;
    dispatches = new Dispatches(tools);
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
    Runnable close = dispatches.open(call.argument(-1, Object.class));
    Dispatch dispatch = dispatches.innermost();
    Runnable failLast = () -> end(dispatch.run, false);
    Tools.finish(call, close, failLast, failLast);
  }

  private void next(Call call) {
    Object request = call.nullableArgument(0, Object.class);
    if (request != null && request.getClass().getName().equals(REQUEST)) {
      end(dispatches.innermost().run, false);
      String arguments = (String) Members.find(request.getClass(), request, "arguments");
      dispatches.dispatch(tools.runs.start(Members.get(request, "name", String.class), arguments));
    }
  }

  private void returned(Call call) {
    if (!end(dispatches.innermost().run, true)) {
      throw new IllegalStateException("the loop has changed: it started no call");
    }
  }

  private void execute(Call call) {
    if (dispatches.join(call, call.nullableArgument(1, Object.class)) == null) {
      String tool = nameIn(call.self(), "toolDefinition");
      ToolRun run = tools.runs.start(tool, call.nullableArgument(0, String.class));
      tools.during(call, run, () -> run.end(true));
    }
  }

  /** An adapter that is called directly leaves the record to {@link McpHooks}. */
  private void forward(Call call) {
    ToolRun run = dispatches.join(call, call.nullableArgument(1, Object.class));
    if (run != null) {
      run.knownToServerAs(nameIn(call.self(), "tool"));
    }
  }

  private static boolean end(@Nullable ToolRun run, boolean succeeded) {
    if (run != null) {
      run.end(succeeded);
    }
    return run != null;
  }

  private static String nameIn(Object callback, String field) {
    return Members.get(Members.get(callback, field, Object.class), "name", String.class);
  }
}
