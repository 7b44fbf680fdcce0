package dev.runtrail.agent.jvm;

import dev.runtrail.agent.hook.Call;
import dev.runtrail.agent.hook.Hook;
import dev.runtrail.agent.hook.Surface;
import dev.runtrail.capture.Recorder;

/**
 * Seals the log as the JVM's last act. A shutdown hook of our own would race with the host's, come
 * before {@code deleteOnExit} and miss {@code halt}.
 */
public final class ShutdownHooks {
  private static final String SHUTDOWN = "java.lang.Shutdown";

  private final Recorder recorder;
  private final Thread main = Thread.currentThread();
  private volatile boolean mainFailed;
  private volatile boolean signalled;

  private ShutdownHooks(Recorder recorder) {
    this.recorder = recorder;
  }

  /** To be called on the thread that will run {@code main}. */
  public static Surface surface(Recorder recorder) {
    ShutdownHooks hooks = new ShutdownHooks(recorder);
    return Surface.inEveryJvm(
        "shutdown",
        Hook.on("java.lang.Thread", "dispatchUncaughtException(", hooks::uncaught),
        Hook.on(SHUTDOWN, "exit(I)", hooks::exit),
        Hook.on(SHUTDOWN, "halt(I)", hooks::halt),
        Hook.on(SHUTDOWN, "shutdown()", hooks::lastThreadEnded));
  }

  private void uncaught(Call call) {
    if (main.equals(call.self())) {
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
    end(call.argument(0, Integer.class) & 0xff);
  }

  private void lastThreadEnded(Call call) {
    call.onExit(() -> end(mainFailed ? 1 : 0));
  }

  private void end(long exitCode) {
    recorder.end(
        signalled ? "interrupted" : mainFailed || exitCode != 0 ? "error" : "done", exitCode);
  }
}
