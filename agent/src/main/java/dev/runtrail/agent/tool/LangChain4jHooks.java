package dev.runtrail.agent.tool;

import dev.runtrail.agent.hook.Call;
import dev.runtrail.agent.hook.Hook;
import dev.runtrail.agent.tool.Dispatches.Dispatch;
import dev.runtrail.capture.Members;
import dev.runtrail.capture.tool.ToolRun;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** LangChain4j's AI services, blocking or streaming, and its executor of {@code @Tool} methods. */
final class LangChain4jHooks {
  private static final String PACKAGE = "dev.langchain4j.service.tool.";
  private static final String SERVICE = PACKAGE + "ToolService";
  private static final String EXECUTOR = PACKAGE + "DefaultToolExecutor";
  private static final String REQUEST = "(Ldev/langchain4j/agent/tool/ToolExecutionRequest;";

  private final Tools tools;
  private final Dispatches dispatches;

  LangChain4jHooks(Tools tools) {
    this.tools = tools;
    dispatches = new Dispatches(tools);
  }

  List<Hook> table() {
    Hook.Handler dispatch = this::dispatch;
    Hook.Handler execute = this::execute;
    return List.of(
        Hook.on(SERVICE, "executeWithErrorHandling" + REQUEST, dispatch),
        Hook.on(SERVICE, "executeWithErrorHandlingAsync" + REQUEST, dispatch).optional(),
        Hook.on(SERVICE, "lambda$executeWithErrorHandlingAsync$(", this::promised)
            .after(PACKAGE + "ToolExecutor.executeAsync")
            .optional(),
        Hook.on(SERVICE, "applyToolHallucinationStrategy" + REQUEST, this::unknownTool),
        Hook.on(EXECUTOR, "executeWithContext" + REQUEST, execute),
        Hook.on(EXECUTOR, "executeAsync" + REQUEST, execute).optional());
  }

  /**
   * A future runs its newest dependent first. Ours joins the tool's own future only now, after the
   * service's, so that the record is written before the host goes on.
   */
  private void dispatch(Call call) {
    ToolRun run = start(call);
    Runnable close = dispatches.open(call.argument(0, Object.class));
    dispatches.dispatch(run);
    Dispatch dispatch = dispatches.innermost();
    Runnable follow =
        () ->
            follow(
                run, dispatch.future == null ? call.nullableResult(Object.class) : dispatch.future);
    Tools.finish(call, close, follow, run::fail);
  }

  private void promised(Call call) {
    dispatches.innermost().future = call.nullableArgument(0, CompletableFuture.class);
  }

  private void unknownTool(Call call) {
    start(call).fail();
  }

  private void execute(Call call) {
    if (dispatches.join(call, call.argument(0, Object.class)) == null) {
      ToolRun run = start(call);
      tools.during(call, run, () -> follow(run, call.nullableResult(Object.class)));
    }
  }

  private ToolRun start(Call call) {
    Object request = call.argument(0, Object.class);
    return tools.runs.start(
        String.valueOf(Members.find(request.getClass(), request, "name")),
        (String) Members.find(request.getClass(), request, "arguments"));
  }

  private void follow(ToolRun run, @Nullable Object result) {
    if (result instanceof CompletableFuture<?> future) {
      var unused = future.whenComplete((value, failure) -> end(run, value));
    } else {
      end(run, result);
    }
  }

  private void end(ToolRun run, @Nullable Object result) {
    try {
      run.end(result != null && !Members.get(result, "isError", Boolean.class));
    } catch (Throwable failure) {
      tools.recorder.failed("LangChain4j tool result", failure);
    }
  }
}
