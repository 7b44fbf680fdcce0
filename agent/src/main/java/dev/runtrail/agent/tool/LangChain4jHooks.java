package dev.runtrail.agent.tool;

import static dev.runtrail.log.Act.Kind.TOOL;
import static java.util.Objects.requireNonNull;

import dev.runtrail.agent.hook.Call;
import dev.runtrail.agent.hook.Hook;
import dev.runtrail.agent.hook.Methods;
import dev.runtrail.capture.Members;
import dev.runtrail.capture.WeakTable;
import dev.runtrail.capture.tool.ToolRun;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** LangChain4j's AI services, blocking or streaming, and its executor of {@code @Tool} methods. */
final class LangChain4jHooks {
  private static final String PACKAGE = "dev.langchain4j.service.tool.";
  private static final String SERVICE = PACKAGE + "ToolService";
  private static final String EXECUTOR = PACKAGE + "DefaultToolExecutor";
  private static final String PROXY = "dev.langchain4j.service.DefaultAiServices$1";
  private static final String REQUEST = "(Ldev/langchain4j/agent/tool/ToolExecutionRequest;";

  private final Tools tools;
  private final OnThread<AtomicReference<@Nullable Object>> promise = new OnThread<>();

  /** A future that is collected will never complete. */
  private final WeakTable<ToolRun> byFuture;

  /** By the id of an async invocation. Each is ours, and completes when the host's does. */
  private final WeakTable<CompletableFuture<Boolean>> invocationEnds;

  LangChain4jHooks(Tools tools) {
    this.tools = tools;
    byFuture = tools.table(ToolRun::giveUp);
    invocationEnds = tools.table(unused -> {});
  }

  List<Hook> table() {
    return List.of(
        Hook.on(SERVICE, "executeWithErrorHandling" + REQUEST, call -> dispatch(call, false))
            .gates(TOOL),
        Hook.on(SERVICE, "executeWithErrorHandlingAsync" + REQUEST, this::dispatchAsync)
            .gates(TOOL)
            .optional(),
        Hook.on(SERVICE, "lambda$executeWithErrorHandlingAsync$(", this::promised)
            .after(PACKAGE + "ToolExecutor.executeAsync")
            .optional(),
        Hook.on(PROXY, "dispatchAsync(Ljava/util/concurrent/CompletableFuture;", this::invokeAsync)
            .optional(),
        Hook.on(SERVICE, "applyToolHallucinationStrategy" + REQUEST, this::unknownTool),
        Hook.on(EXECUTOR, "executeWithContext" + REQUEST, call -> execute(call, false)).gates(TOOL),
        Hook.on(EXECUTOR, "executeAsync" + REQUEST, call -> execute(call, true))
            .gates(TOOL)
            .optional());
  }

  /**
   * A future runs its newest dependent first, or its oldest if another stage completes it. So one
   * of ours joins the tool's own future before the service's does, and one after, and the record is
   * written before the host goes on.
   */
  private ToolRun dispatch(Call call, boolean isAsync) {
    ToolRun run = start(call);
    Object executor = call.argument(1, Object.class);
    LangChain4jMcp.describe(executor, run);
    if (refuses(call, run, executor, isAsync)) {
      return run;
    }
    run.awaitExecutor(key(call));
    AtomicReference<@Nullable Object> future = new AtomicReference<>();
    Runnable leavePromise = promise.enter(future);
    Runnable leaveRun = tools.current.enter(run);
    Tools.finish(
        call,
        () -> {
          leaveRun.run();
          leavePromise.run();
        },
        () ->
            follow(
                call, run, future.get() == null ? call.nullableResult(Object.class) : future.get()),
        run::fail);
    return run;
  }

  private void promised(Call call) {
    Object future = call.nullableArgument(0, Object.class);
    requireNonNull(promise.get()).set(future);
    follow(call, requireNonNull(tools.current.get()), future);
  }

  private void invokeAsync(Call call) {
    CompletableFuture<Boolean> end = new CompletableFuture<>();
    invocationEnds.put(invocationId(call.argument(3, Object.class)), end);
    CompletableFuture<?> answer = call.argument(0, CompletableFuture.class);
    var unused = answer.handle((value, failure) -> end.complete(true));
  }

  /** A host that cancels or times out does not stop the tool, so that does not end its call. */
  private void dispatchAsync(Call call) {
    ToolRun run = dispatch(call, true);
    CompletableFuture<Boolean> end =
        invocationEnds.get(invocationId(call.argument(2, Object.class)));
    if (end != null) {
      var unused = end.thenRun(run::abandon);
    }
  }

  private void unknownTool(Call call) {
    start(call).fail();
  }

  private void execute(Call call, boolean isAsync) {
    ToolRun joined = tools.join(tools.current.get(), toolName(call), key(call));
    ToolRun run = joined == null ? start(call) : joined;
    if (refuses(call, run, call.self(), isAsync)) {
      return;
    }
    if (joined != null) {
      tools.during(call, joined);
    } else {
      tools.during(call, run, () -> follow(call, run, call.nullableResult(Object.class)));
    }
  }

  /** With a result, since an exception would end the whole of an async invocation. */
  private static boolean refuses(Call call, ToolRun run, Object executor, boolean isAsync) {
    return Tools.refuses(
        run,
        refusal -> {
          Object result = ErrorResults.langChain4j(executor, refusal);
          call.returnInstead(isAsync ? CompletableFuture.completedFuture(result) : result);
        });
  }

  private ToolRun start(Call call) {
    ToolRun run = tools.runs.start(toolName(call), requested(call, "arguments"));
    run.answers(requested(call, "id"));
    return run;
  }

  private void follow(Call call, ToolRun run, @Nullable Object result) {
    if (result instanceof CompletableFuture<?> future) {
      BiConsumer<@Nullable Object, @Nullable Throwable> ending =
          (value, failure) -> end(run, value);
      byFuture.put(future.whenComplete(ending), run);
      if (future.isDone()) {
        // The thread that has just completed it may have taken our stage, and not yet run it.
        var unused = future.whenComplete(ending);
      }
    } else if (tools.areKept()) {
      call.withHooks(() -> end(run, result));
    } else {
      end(run, result);
    }
  }

  private void end(ToolRun run, @Nullable Object result) {
    try {
      run.returned(result != null && tools.areKept() && !run.isOver() ? textOf(result) : null);
      run.end(result != null && !Members.get(result, "isError", Boolean.class));
    } catch (Throwable failure) {
      tools.recorder.failed("LangChain4j tool result", failure);
    }
  }

  /** The text is made once, when it is first asked for, and the host's own getters run then. */
  private static @Nullable Object textOf(Object result) {
    try {
      return Methods.find(result, "resultText");
    } catch (IllegalStateException notText) {
      return null;
    }
  }

  private static String toolName(Call call) {
    return String.valueOf(requested(call, "name"));
  }

  /** Some models give their calls no id. */
  private static String key(Call call) {
    String id = requested(call, "id");
    return id == null ? String.valueOf(requested(call, "arguments")) : id;
  }

  /** The context is copied along the way, but its id stays the same object. */
  private static Object invocationId(Object context) {
    return Members.get(context, "invocationId", Object.class);
  }

  private static @Nullable String requested(Call call, String field) {
    Object request = call.argument(0, Object.class);
    return (String) Members.find(request, field);
  }
}
