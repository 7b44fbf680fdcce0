package dev.runtrail.agent.tool;

import static dev.runtrail.agent.tool.AdkObjects.PACKAGE;
import static dev.runtrail.agent.tool.AdkObjects.asksBeforeItRuns;
import static dev.runtrail.agent.tool.AdkObjects.isError;
import static dev.runtrail.agent.tool.AdkObjects.nameOf;
import static dev.runtrail.agent.tool.AdkObjects.present;
import static java.util.Objects.requireNonNull;

import dev.runtrail.agent.hook.Call;
import dev.runtrail.agent.hook.Hook;
import dev.runtrail.capture.Members;
import dev.runtrail.capture.WeakTable;
import dev.runtrail.capture.tool.ToolRun;
import dev.runtrail.log.Act.Kind;
import java.util.List;
import java.util.Map;

/**
 * Google's Agent Development Kit. Its steps before and after a tool mark a call's start and end, so
 * no {@code Maybe} is wrapped. Each subscription has a new map of arguments, which names the call.
 */
final class AdkHooks {
  private static final String FUNCTIONS = PACKAGE + "flows.llmflows.Functions";
  private static final String TELEMETRY = PACKAGE + "telemetry.Instrumentation";
  private static final String SYNC_MCP = PACKAGE + "tools.mcp.McpTool";
  private static final String ASYNC_MCP = PACKAGE + "tools.mcp.McpAsyncTool";
  private static final String CONTEXT = "(Lcom/google/adk/agents/InvocationContext;";
  private static final String TOOL = "Lcom/google/adk/tools/BaseTool;";
  private static final String MAP = "Ljava/util/Map;";
  private static final String STEP = CONTEXT + TOOL + MAP + "Lcom/google/adk/tools/ToolContext;";
  private static final String BATCH = CONTEXT + "Lcom/google/adk/events/Event;" + MAP + MAP;

  private final Tools tools;
  private final Unanswered unanswered = new Unanswered();
  private final WeakTable<ToolRun> byArguments;
  private final WeakTable<Boolean> executed;
  private final WeakTable<ToolRun> bySpan;

  AdkHooks(Tools tools) {
    this.tools = tools;
    byArguments = tools.table(ToolRun::giveUp);
    executed = tools.table(unused -> {});
    bySpan = tools.table(unused -> {});
  }

  List<Hook> table() {
    Hook.Handler batch = this::failUnknownTools;
    Hook.Handler forward = call -> execute(call, 0);
    return List.of(
        Hook.on(FUNCTIONS, "handleFunctionCalls" + BATCH, batch),
        Hook.on(FUNCTIONS, "handleFunctionCallsLive" + BATCH, batch).optional(),
        Hook.on(FUNCTIONS, "maybeInvokeBeforeToolCall" + STEP, this::start).gates(Kind.TOOL),
        Hook.on(FUNCTIONS, "callTool(" + TOOL + MAP, call -> judge(call, 0, 1)).gates(Kind.TOOL),
        Hook.on(FUNCTIONS, "processFunctionLive" + CONTEXT, call -> judge(call, 1, -1))
            .gates(Kind.TOOL),
        Hook.on(SYNC_MCP, "lambda$runAsync$(" + MAP + ")", forward),
        Hook.on(ASYNC_MCP, "lambda$runAsync$(" + MAP + ")", forward),
        Hook.on(FUNCTIONS, "maybeInvokeAfterToolCall" + STEP + MAP, this::end),
        Hook.on(FUNCTIONS, "handleOnToolErrorCallback" + STEP, this::fail),
        // Without these two, a cancelled call is recorded only when it is collected.
        Hook.on(
                TELEMETRY,
                "recordToolExecution(" + TOOL + "Lcom/google/adk/agents/BaseAgent;" + MAP + "L",
                this::spanOpened)
            .optional(),
        Hook.on(TELEMETRY + "$ClosableTelemetryScope", "close()", this::spanClosed).optional());
  }

  /** ADK drops these without an answer. */
  private void failUnknownTools(Call call) {
    Object content = present(call.argument(1, Object.class), "content");
    if (content != null && present(content, "parts") instanceof List<?> parts) {
      for (Object part : parts) {
        Object request = present(part, "functionCall");
        if (request != null
            && present(request, "name") instanceof String tool
            && !call.argument(2, Map.class).containsKey(tool)) {
          ToolRun run = tools.runs.startParsed(tool, (Map<?, ?>) present(request, "args"));
          run.answers(tools.areKept() ? present(request, "id") : null);
          run.fail();
        }
      }
    }
  }

  private void start(Call call) {
    Object tool = call.argument(1, Object.class);
    Map<?, ?> arguments = call.argument(2, Map.class);
    Object confirmation = present(call.argument(3, Object.class), "toolConfirmation");
    ToolRun run = tools.runs.startParsed(nameOf(tool), arguments);
    byArguments.put(arguments, run);
    run.answers(tools.areKept() ? present(call.argument(3, Object.class), "functionCallId") : null);
    if (confirmation != null) {
      unanswered.answer(callId(call), run);
      run.approval(Members.get(confirmation, "confirmed", Boolean.class), "Google ADK");
    }
    call.onThrow(thrown -> run.fail());
  }

  /** With a result, since an exception would end the agent's run. */
  private void judge(Call call, int toolIndex, int argumentsIndex) {
    String tool = call.argument(toolIndex, Object.class).getClass().getName();
    boolean isAdapter = tool.equals(SYNC_MCP) || tool.equals(ASYNC_MCP);
    if (tools.areJudged() && !(isAdapter && tools.mayJudgeLater())) {
      ToolRun run = requireNonNull(byArguments.get(call.argument(argumentsIndex, Object.class)));
      Object context = call.argument(2, Object.class);
      if (Tools.refuses(run, refusal -> call.returnInstead(ErrorResults.adk(context, refusal)))) {
        return;
      }
    }
    execute(call, argumentsIndex);
  }

  private void execute(Call call, int argumentsIndex) {
    Object arguments = call.argument(argumentsIndex, Object.class);
    ToolRun run = byArguments.get(arguments);
    if (run != null) {
      executed.put(arguments, true);
      tools.during(call, run);
    }
  }

  /** A gated tool is called twice, and the first call asks for the approval. */
  private void end(Call call) {
    Object arguments = call.argument(2, Object.class);
    Object context = call.argument(3, Object.class);
    Object actions = Members.get(context, "eventActions", Object.class);
    ToolRun run = requireNonNull(byArguments.get(arguments));
    boolean wasExecuted = executed.remove(arguments) != null;
    run.returned(call.nullableArgument(4, Map.class));
    if (present(context, "toolConfirmation") != null
        || Members.get(actions, "requestedToolConfirmations", Map.class).isEmpty()) {
      run.end(wasExecuted && !isError(call.nullableArgument(4, Map.class)));
    } else if (wasExecuted && !asksBeforeItRuns(call.argument(1, Object.class))) {
      byArguments.remove(arguments);
      unanswered.hold(callId(call), run);
    } else {
      run.withdraw();
      if (run.wasPermitted()) {
        unanswered.hold(callId(call), run);
      }
    }
  }

  private void fail(Call call) {
    requireNonNull(byArguments.get(call.argument(2, Object.class))).fail();
  }

  private void spanOpened(Call call) {
    ToolRun run = byArguments.get(call.argument(2, Object.class));
    if (run != null) {
      call.onReturn(() -> bySpan.put(call.result(Object.class), run));
    }
  }

  private void spanClosed(Call call) {
    ToolRun run = bySpan.remove(call.self());
    if (run != null && !run.isAbandoned()) {
      run.fail();
    }
  }

  /** A model's ids are unique only within a session. */
  private static String callId(Call step) {
    Object session = Members.get(step.argument(0, Object.class), "session", Object.class);
    return present(session, "id") + " " + present(step.argument(3, Object.class), "functionCallId");
  }
}
