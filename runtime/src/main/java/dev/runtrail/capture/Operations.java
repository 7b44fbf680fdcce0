package dev.runtrail.capture;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The operations that are between their begin and their record. */
final class Operations {
  /** How long the seal waits for them. */
  private static final long GRACE_NANOS = 250_000_000;

  private final Recorder recorder;
  private final Set<Operation> unfinished = ConcurrentHashMap.newKeySet();

  /** Threads that may have written a begin which is not yet in {@link #unfinished}. */
  final AtomicInteger beginning = new AtomicInteger();

  Operations(Recorder recorder) {
    this.recorder = recorder;
  }

  Operation open(@Nullable Long beginSeq) {
    Operation operation = new Operation(recorder, unfinished, beginSeq);
    unfinished.add(operation);
    return operation;
  }

  void cutAllShort() {
    long deadline = System.nanoTime() + GRACE_NANOS;
    do {
      for (Operation operation : unfinished) {
        recorder.runGuarded(operation::cutShort);
      }
      Thread.onSpinWait();
    } while ((beginning.get() > 0 || !unfinished.isEmpty()) && System.nanoTime() - deadline < 0);
  }
}
