package dev.runtrail.agent.tool;

import static java.util.Objects.requireNonNull;

import dev.runtrail.agent.hook.Call;
import dev.runtrail.capture.WeakTable;
import dev.runtrail.capture.tool.ToolRun;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Joins a framework's loop, which starts a call, to the framework's own executor at the end of any
 * wrappers. An executor that no loop has called, as in a host with its own, starts a call itself.
 */
final class Dispatches {
  /** The call that a loop is making. */
  static final class Dispatch {
    volatile @Nullable ToolRun run;
    @Nullable CompletableFuture<?> future;

    /** While the executor runs, whatever it calls is another call. */
    private final AtomicBoolean isExecuting = new AtomicBoolean();
  }

  private final OnThread<Dispatch> onThread = new OnThread<>();
  private final WeakTable<Dispatch> byToken = new WeakTable<>(unused -> {});
  private final OnThread<ToolRun> current;

  Dispatches(Tools tools) {
    current = tools.current;
  }

  /**
   * Returns what to run when the loop's method ends.
   *
   * @param token an argument that reaches the executor even if a wrapper changes threads
   */
  Runnable open(Object token) {
    Dispatch dispatch = new Dispatch();
    byToken.put(token, dispatch);
    Runnable leaveDispatch = onThread.enter(dispatch);
    Runnable leaveRun = current.enter(null);
    return () -> {
      leaveRun.run();
      leaveDispatch.run();
    };
  }

  Dispatch innermost() {
    return requireNonNull(onThread.get());
  }

  void dispatch(ToolRun run) {
    innermost().run = run;
    current.enter(run);
  }

  /** Returns the call that has reached this executor, or null if it was called directly. */
  @Nullable ToolRun join(Call executor, @Nullable Object token) {
    Dispatch known = token == null ? null : byToken.get(token);
    Dispatch dispatch = known == null ? onThread.get() : known;
    ToolRun run = dispatch == null ? null : dispatch.run;
    if (dispatch == null || run == null || run.isOver() || dispatch.isExecuting.getAndSet(true)) {
      return null;
    }
    Runnable leave = current.enter(run);
    executor.onExit(
        () -> {
          leave.run();
          dispatch.isExecuting.set(false);
        });
    return run;
  }
}
