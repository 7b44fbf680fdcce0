package dev.runtrail.agent.tool;

import static dev.runtrail.agent.tool.KoogHooks.MCP_TOOL;
import static dev.runtrail.agent.tool.KoogHooks.isA;
import static dev.runtrail.agent.tool.KoogHooks.nameServer;
import static dev.runtrail.agent.tool.KoogHooks.toolName;
import static dev.runtrail.log.Act.Kind.TOOL;

import dev.runtrail.agent.hook.Call;
import dev.runtrail.agent.hook.Continuations;
import dev.runtrail.agent.hook.Hook;
import dev.runtrail.capture.Members;
import dev.runtrail.capture.tool.ToolRun;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Those of Koog's own tools that hide a failure, or that reach an MCP server. */
final class KoogToolHooks {
  private static final String FILE = "ai.koog.agents.ext.tool.file.";

  private final Tools tools;
  private final KoogHooks koog;

  KoogToolHooks(Tools tools, KoogHooks koog) {
    this.tools = tools;
    this.koog = koog;
  }

  List<Hook> fileTable() {
    return List.of(Hook.on(FILE + "EditFileTool", "execute(Lai/koog/", this::edit));
  }

  List<Hook> mcpTable() {
    return List.of(
        Hook.on(MCP_TOOL, "execute(Lai/koog/", this::forward).gates(TOOL),
        Hook.on(MCP_TOOL, "encodeResult(Lio/modelcontextprotocol/", this::forwarded));
  }

  /** Koog counts a patch that did not apply as a success. */
  private void edit(Call call) {
    ToolRun run = callOf(call);
    if (run != null) {
      call.onReturn(
          () -> {
            if (!Continuations.hasSuspended(call)
                && !isA(
                    Members.get(call.result(Object.class), "patchApplyResult", Object.class),
                    "$Success")) {
              run.doom();
            }
          });
    }
  }

  /** An MCP tool that the host runs itself is judged too, but has a record only if refused. */
  private void forward(Call call) {
    if (Continuations.isResumed(call)) {
      return;
    }
    ToolRun asked = callOf(call);
    if (asked != null || tools.areJudged()) {
      ToolRun run = asked == null ? tools.runs.start(toolName(call), null) : asked;
      nameServer(call.self(), run);
      if (!Tools.refusesByThrowing(call, run) && asked == null) {
        run.withdraw();
      }
    }
  }

  /** Koog counts a result that says {@code isError} as a success. */
  private void forwarded(Call call) {
    ToolRun run = tools.current.get();
    Object result = call.nullableArgument(0, Object.class);
    if (run != null
        && result != null
        && run.isOf(toolName(call))
        && Boolean.TRUE.equals(Members.find(result, "isError"))) {
      run.doom();
    }
  }

  /** The environment's call of this very tool, if that is what led here. */
  private @Nullable ToolRun callOf(Call tool) {
    ToolRun run = koog.enclosing(tool);
    return run != null && run.isOf(toolName(tool)) ? run : null;
  }
}
