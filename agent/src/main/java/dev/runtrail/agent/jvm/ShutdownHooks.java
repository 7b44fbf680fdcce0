package dev.runtrail.agent.jvm;

import dev.runtrail.agent.hook.Call;
import dev.runtrail.agent.hook.Hook;
import dev.runtrail.agent.hook.Surface;
import dev.runtrail.capture.Recorder;
import org.jspecify.annotations.Nullable;

/**
 * Seals the log as the JVM's last act. A shutdown hook of our own would race with the host's, come
 * before {@code deleteOnExit} and miss {@code halt}.
 */
public final class ShutdownHooks {
  private static final String SHUTDOWN = "java.lang.Shutdown";

  private final Recorder recorder;
  private final @Nullable Thread main;
  private volatile boolean mainFailed;
  private volatile boolean signalled;

  private ShutdownHooks(Recorder recorder, @Nullable Thread main) {
    this.recorder = recorder;
    this.main = main;
  }

  /** To be called on the thread that will run {@code main}. */
  public static Surface beforeMain(Recorder recorder) {
    ShutdownHooks hooks = new ShutdownHooks(recorder, Thread.currentThread());
    return hooks.surface(
        Hook.on(SHUTDOWN, "shutdown()", call -> call.onExit(hooks::lastThreadEnded)));
  }

  /**
   * A thread may be in {@code shutdown} already, unwoven, so this hooks the last call made there.
   *
   * @param main null if it has ended
   */
  public static Surface afterAttach(Recorder recorder, @Nullable Thread main) {
    ShutdownHooks hooks = new ShutdownHooks(recorder, main);
    return hooks.surface(Hook.on("jdk.internal.misc.VM", "shutdown()", hooks::hooksHaveRun));
  }

  private Surface surface(Hook withoutExit) {
    return Surface.inEveryJvm(
        "shutdown",
        Hook.on("java.lang.Thread", "dispatchUncaughtException(", this::uncaught),
        Hook.on(SHUTDOWN, "exit(I)", this::exit),
        Hook.on(SHUTDOWN, "halt(I)", this::halt),
        withoutExit);
  }

  private void uncaught(Call call) {
    if (main != null && main.equals(call.self())) {
      mainFailed = true;
    }
  }

  /** The JVM runs each signal's handler, the host's own too, on a thread named for it. */
  private void exit(Call call) {
    String thread = Thread.currentThread().getName();
    if (thread.startsWith("SIG") && thread.endsWith(" handler")) {
      signalled = true;
    }
  }

  private void halt(Call call) {
    end((long) (call.argument(0, Integer.class) & 0xff));
  }

  private void hooksHaveRun(Call call) {
    if (StackWalker.getInstance().walk(frames -> frames.anyMatch(ShutdownHooks::isExit))) {
      exit(call);
    } else {
      lastThreadEnded();
    }
  }

  private static boolean isExit(StackWalker.StackFrame frame) {
    return frame.getClassName().equals(SHUTDOWN) && frame.getMethodName().equals("exit");
  }

  private void lastThreadEnded() {
    end(main == null ? null : Long.valueOf(mainFailed ? 1 : 0));
  }

  private void end(@Nullable Long exitCode) {
    boolean failed = mainFailed || (exitCode != null && exitCode != 0);
    recorder.lifecycle().end(signalled ? "interrupted" : failed ? "error" : "done", exitCode);
  }
}
