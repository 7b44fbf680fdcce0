package dev.runtrail.cli;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Passes signals on to a child, which alone decides what they mean.
 *
 * <p>A terminal sends Ctrl-C to the whole process group, and many programs take a second one as
 * "quit now". Java does not say who sent a signal, so an idle shell in the same group is the
 * canary: if it dies too, the child has had the signal already.
 */
final class SignalRelay {
  private static final Map<String, Integer> SIGNALS = Map.of("HUP", 1, "INT", 2, "TERM", 15);
  private static final int KILLED_BY_SIGNAL = 128;
  private static final String SHELL = "/bin/sh";
  private static final long CANARY_MILLIS = 100;

  /** Each signal is handled on a thread of its own, so one may find what another did. */
  private final Set<Integer> sentToGroup = new HashSet<>();

  private @Nullable Process child;
  private @Nullable Process canary;

  private SignalRelay() {}

  /** Starts the command and waits for its exit code, however many signals arrive. */
  static int run(ProcessBuilder command)
      throws IOException, InterruptedException, ReflectiveOperationException {
    SignalRelay relay = new SignalRelay();
    try {
      return relay.start(command).waitFor();
    } finally {
      relay.stop();
    }
  }

  /** A signal that comes early waits for this lock, and so for the child. */
  private synchronized Process start(ProcessBuilder command)
      throws IOException, ReflectiveOperationException {
    listen();
    canary = newCanary();
    child = command.start();
    return child;
  }

  private synchronized void stop() {
    child = null;
    if (canary != null) {
      canary.destroy();
    }
  }

  /** {@code sun.misc.Signal} is exported for this use, but javac warns wherever it is named. */
  private void listen() throws ReflectiveOperationException {
    Class<?> signal = Class.forName("sun.misc.Signal");
    Class<?> handler = Class.forName("sun.misc.SignalHandler");
    Method handle = signal.getMethod("handle", signal, handler);
    MethodHandle pass =
        MethodHandles.lookup().bind(this, "pass", MethodType.methodType(void.class, Object.class));
    for (String name : SIGNALS.keySet()) {
      try {
        Object named = signal.getConstructor(String.class).newInstance(name);
        handle.invoke(null, named, MethodHandleProxies.asInterfaceInstance(handler, pass));
      } catch (InvocationTargetException e) {
        // Under -Xrs the JVM leaves signals to the system.
      }
    }
  }

  @SuppressWarnings("UnusedMethod") // Bound by name in listen.
  private synchronized void pass(Object signal) throws InterruptedException {
    if (child == null) {
      return;
    }
    try {
      if (canary != null && canary.waitFor(CANARY_MILLIS, TimeUnit.MILLISECONDS)) {
        sentToGroup.add(canary.exitValue() - KILLED_BY_SIGNAL);
        canary = newCanary();
      }
      String name = signal.toString().substring("SIG".length());
      if (!sentToGroup.remove(SIGNALS.get(name)) && child.isAlive()) {
        shell("kill -s " + name + " " + child.pid()).waitFor();
      }
    } catch (IOException e) {
      child.destroy();
    }
  }

  /** It waits on a pipe from this process, so it never outlives it. */
  private static @Nullable Process newCanary() {
    try {
      return shell("read line");
    } catch (IOException e) {
      return null; // An image with no shell: signals are passed on as SIGTERM.
    }
  }

  private static Process shell(String script) throws IOException {
    return new ProcessBuilder(SHELL, "-c", script)
        .redirectOutput(Redirect.DISCARD)
        .redirectError(Redirect.DISCARD)
        .start();
  }
}
