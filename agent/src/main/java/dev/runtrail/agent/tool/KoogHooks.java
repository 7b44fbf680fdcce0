package dev.runtrail.agent.tool;

import static dev.runtrail.log.Act.Kind.TOOL;
import static java.util.Objects.requireNonNull;

import dev.runtrail.agent.hook.Call;
import dev.runtrail.agent.hook.Continuations;
import dev.runtrail.agent.hook.Hook;
import dev.runtrail.agent.hook.Methods;
import dev.runtrail.capture.Members;
import dev.runtrail.capture.WeakTable;
import dev.runtrail.capture.tool.ToolRun;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Koog's environments, which run every tool. */
final class KoogHooks {
  private static final String ENVIRONMENT = "ai.koog.agents.core.environment.";
  private static final String OUTER = ENVIRONMENT + "ContextualAgentEnvironment";
  private static final String INNER = ENVIRONMENT + "GenericAgentEnvironment";
  static final String MCP_TOOL = "ai.koog.agents.mcp.McpTool";

  private final Tools tools;

  /** By the continuation of the caller. One that is collected will never be resumed. */
  private final WeakTable<ToolRun> runs;

  KoogHooks(Tools tools) {
    this.tools = tools;
    runs = tools.table(ToolRun::giveUp);
  }

  List<Hook> table() {
    return List.of(
        Hook.on(OUTER, "executeTool(", this::receive).gates(TOOL),
        Hook.on(INNER, "processToolCall(Lai/koog/prompt/", this::process).gates(TOOL));
  }

  /** The outer environment, which may reject a call, or pass it to an overload of this method. */
  private void receive(Call call) {
    if (!Continuations.isResumed(call)) {
      Object request = call.argument(0, Object.class);
      String tool = Members.get(request, "tool", String.class);
      ToolRun run = enclosing(call);
      if (run == null || !run.awaitsExecutor(tool)) {
        String arguments = arguments(request);
        run = start(request, tool, arguments);
        run.awaitExecutor(arguments);
      }
      if (tools.areJudged() && !leadsToKoogsOwn(call.self()) && refuses(call, run)) {
        return;
      }
      attach(call, run);
    }
    follow(call);
  }

  private void process(Call call) {
    if (!Continuations.isResumed(call)) {
      Object request = call.argument(0, Object.class);
      String tool = Members.get(request, "tool", String.class);
      String arguments = arguments(request);
      ToolRun joined = tools.join(enclosing(call), tool, arguments);
      ToolRun run = joined == null ? start(request, tool, arguments) : joined;
      if (tools.areJudged()) {
        Object registry = Members.get(call.self(), "toolRegistry", Object.class);
        nameServer(Methods.find(registry, "getToolOrNull", tool), run);
        if (refuses(call, run)) {
          return;
        }
      }
      attach(call, run);
    }
    follow(call);
  }

  private ToolRun start(Object request, String tool, String arguments) {
    ToolRun run = tools.runs.start(tool, arguments);
    run.answers(tools.areKept() ? Members.find(request, "id") : null);
    return run;
  }

  /** Koog's own knows a tool's server. Any other may run the tool where no hook sees it. */
  private boolean leadsToKoogsOwn(Object outer) {
    String next = Members.get(outer, "environment", Object.class).getClass().getName();
    return (next.equals(INNER) || next.equals(OUTER)) && tools.mayJudgeLater();
  }

  private static boolean refuses(Call call, ToolRun run) {
    Object request = call.argument(0, Object.class);
    return Tools.refuses(
        run, refusal -> call.returnInstead(ErrorResults.koog(call.self(), request, refusal)));
  }

  private void attach(Call call, ToolRun run) {
    Object caller = Continuations.caller(call);
    if (!run.equals(runs.get(caller))) {
      runs.put(caller, run);
    }
  }

  private void follow(Call call) {
    ToolRun run = requireNonNull(runs.get(Continuations.caller(call)));
    tools.during(
        call,
        run,
        () -> {
          if (!Continuations.hasSuspended(call)) {
            Object kind = Members.get(call.result(Object.class), "resultKind", Object.class);
            run.returned(tools.areKept() ? output(call.result(Object.class)) : null);
            run.end(isA(kind, "$Success"));
          }
        });
  }

  static void nameServer(@Nullable Object tool, ToolRun run) {
    if (tool != null && tool.getClass().getName().equals(MCP_TOOL)) {
      Object client = Members.get(tool, "mcpClient", Object.class);
      Object server = Members.get(client, "serverVersion", Object.class);
      run.servedBy(Members.get(server, "name", String.class));
    }
  }

  /** The innermost call of an environment that led to this suspending function. */
  @Nullable ToolRun enclosing(Call call) {
    for (Object frame = Continuations.caller(call);
        frame != null;
        frame = Continuations.outer(frame)) {
      ToolRun run = runs.get(frame);
      if (run != null && !run.isOver()) {
        return run;
      }
    }
    return null;
  }

  static String toolName(Call tool) {
    return Members.get(Members.get(tool.self(), "descriptor", Object.class), "name", String.class);
  }

  /** A call was a message of its own until 1.0. */
  private static String arguments(Object message) {
    if (message.getClass().getName().contains("MessagePart$")) {
      return Members.get(message, "args", String.class);
    }
    StringJoiner text = new StringJoiner("\n");
    for (Object part : Members.get(message, "parts", List.class)) {
      text.add(Members.get(part, "text", String.class));
    }
    return text.toString();
  }

  /** It was the content until 1.0. */
  private static @Nullable Object output(Object result) {
    try {
      return Members.find(result, "output");
    } catch (NoSuchFieldError older) {
      return Members.find(result, "content");
    }
  }

  static boolean isA(Object value, String nestedClass) {
    return value.getClass().getName().endsWith(nestedClass);
  }
}
