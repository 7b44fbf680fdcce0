package dev.runtrail.agent.tool;

import static java.util.Objects.requireNonNull;

import dev.runtrail.agent.hook.Call;
import dev.runtrail.agent.hook.Continuations;
import dev.runtrail.agent.hook.Hook;
import dev.runtrail.capture.Members;
import dev.runtrail.capture.WeakTable;
import dev.runtrail.capture.tool.ToolRun;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Koog's environment, which runs every tool, its shell tool's prompt, and its MCP tools. */
final class KoogHooks {
  private static final String ENVIRONMENT =
      "ai.koog.agents.core.environment.GenericAgentEnvironment";
  private static final String SHELL = "ai.koog.agents.ext.tool.shell.";
  private static final String SHELL_TOOL = SHELL + "ExecuteShellCommandTool";
  private static final String RUN_COMMAND = "execute(Lai/koog/agents/ext/tool/shell/";
  private static final String MCP_TOOL = "ai.koog.agents.mcp.McpTool";

  private final Tools tools;

  /** By the continuation of the caller. One that is collected will never be resumed. */
  private final WeakTable<ToolRun> runs = new WeakTable<>(ToolRun::fail);

  private final WeakTable<ToolRun> directCommands = new WeakTable<>(ToolRun::fail);

  KoogHooks(Tools tools) {
    this.tools = tools;
  }

  List<Hook> table() {
    return List.of(Hook.on(ENVIRONMENT, "processToolCall(Lai/koog/prompt/", this::process));
  }

  List<Hook> shellTable() {
    return List.of(
        Hook.on(SHELL_TOOL, RUN_COMMAND, this::command),
        Hook.on(SHELL_TOOL, RUN_COMMAND, this::asked)
            .after(SHELL + "ShellCommandConfirmationHandler.requestConfirmation"));
  }

  List<Hook> mcpTable() {
    return List.of(
        Hook.on(MCP_TOOL, "execute(Lai/koog/", this::forward),
        Hook.on(MCP_TOOL, "encodeResult(Lio/modelcontextprotocol/", this::forwarded));
  }

  private void process(Call call) {
    Object caller = Continuations.caller(call);
    if (!Continuations.isResumed(call)) {
      Object request = call.argument(0, Object.class);
      runs.put(
          caller, tools.runs.start(Members.get(request, "tool", String.class), arguments(request)));
    }
    follow(call, runs, result -> isA(Members.get(result, "resultKind", Object.class), "$Success"));
  }

  /** The host may run the shell tool itself, and its approval still needs a call to belong to. */
  private void command(Call call) {
    Object caller = Continuations.caller(call);
    ToolRun run = enclosing(call);
    if (run != null) {
      tools.during(call, run);
    } else {
      if (!Continuations.isResumed(call)) {
        directCommands.put(caller, tools.runs.start(toolName(call), null));
      }
      follow(call, directCommands, result -> true);
    }
    if (Continuations.isResumed(call)) {
      answered(Continuations.awaited(call));
    }
  }

  private void asked(Call call) {
    answered(call.nullableArgument(0, Object.class));
  }

  private void answered(@Nullable Object answer) {
    if (answer != null
        && answer.getClass().getName().startsWith(SHELL + "ShellCommandConfirmation$")) {
      requireNonNull(tools.current.get()).approval(isA(answer, "$Approved"), "Koog");
    }
  }

  private void forward(Call call) {
    ToolRun run = Continuations.isResumed(call) ? null : enclosing(call);
    if (run != null) {
      Object client = Members.get(call.self(), "mcpClient", Object.class);
      Object server = Members.get(client, "serverVersion", Object.class);
      run.servedBy(Members.get(server, "name", String.class));
    }
  }

  /** Koog counts a result that says {@code isError} as a success. */
  private void forwarded(Call call) {
    ToolRun run = tools.current.get();
    Object result = call.nullableArgument(0, Object.class);
    if (run != null
        && result != null
        && run.isOf(toolName(call))
        && Boolean.TRUE.equals(Members.find(result.getClass(), result, "isError"))) {
      run.doom();
    }
  }

  private void follow(Call call, WeakTable<ToolRun> table, Predicate<Object> succeeded) {
    ToolRun run = requireNonNull(table.get(Continuations.caller(call)));
    tools.during(
        call,
        run,
        () -> {
          if (!Continuations.hasSuspended(call)) {
            run.end(succeeded.test(call.result(Object.class)));
          }
        });
  }

  /** The environment's call of this very tool, if that is what led here. */
  private @Nullable ToolRun enclosing(Call tool) {
    for (Object frame = Continuations.caller(tool);
        frame != null;
        frame = Continuations.outer(frame)) {
      ToolRun run = runs.get(frame);
      if (run != null && !run.isOver()) {
        return run.isOf(toolName(tool)) ? run : null;
      }
    }
    return null;
  }

  private static String toolName(Call tool) {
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

  private static boolean isA(Object value, String nestedClass) {
    return value.getClass().getName().endsWith(nestedClass);
  }
}
