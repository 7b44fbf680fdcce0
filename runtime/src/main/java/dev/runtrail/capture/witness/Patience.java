package dev.runtrail.capture.witness;

import java.util.function.LongSupplier;

/**
 * How long a witness has kept a JVM waiting. Time between two looks counts only up to a bound, so
 * that Ctrl-Z or a long collection is not held against the witness. Not thread-safe.
 */
final class Patience {
  private static final long LONGEST_STEP_NANOS = 1_500_000_000;

  private final LongSupplier nanoTime;
  private long lastLook;
  private long spent;

  Patience(LongSupplier nanoTime) {
    this.nanoTime = nanoTime;
    this.lastLook = nanoTime.getAsLong();
  }

  void renew() {
    lastLook = nanoTime.getAsLong();
    spent = 0;
  }

  boolean hasLasted(long seconds) {
    long now = nanoTime.getAsLong();
    spent += Math.min(now - lastLook, LONGEST_STEP_NANOS);
    lastLook = now;
    return spent >= seconds * 1_000_000_000;
  }
}
