package dev.runtrail.agent.tool;

import org.jspecify.annotations.Nullable;

/** What a thread is in the middle of. Tools nest, since one may run a whole agent. */
final class OnThread<T> {
  @SuppressWarnings("ThreadLocalUsage") // Each instance lasts as long as the JVM.
  private final ThreadLocal<@Nullable T> innermost = new ThreadLocal<>();

  @Nullable T get() {
    return innermost.get();
  }

  /** Returns what puts the previous value back. */
  Runnable enter(@Nullable T value) {
    T previous = innermost.get();
    innermost.set(value);
    return () -> innermost.set(previous);
  }
}
