package dev.runtrail.verify;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Passes items to a consumer in order, and once there are many, on a thread of its own. What the
 * consumer throws reaches the caller, and it is then given nothing more. For one caller at a time.
 */
public final class Relay<T> implements Consumer<T> {
  /** Less than this is not worth a thread. */
  static final int DIRECT_BYTES = 2 << 20;

  /** The caller waits while more than this does, so an outsize item is dealt with at once. */
  static final int MOST_WAITING_BYTES = 1 << 20;

  static final int BATCH_BYTES = 128 << 10;

  private final Consumer<T> consumer;
  private final ToIntFunction<T> size;
  private long directBytes;
  private Batch<T> filling = new Batch<>();
  private boolean hasThrown;

  // Shared with the worker, under this monitor. An executor would allocate while it waits, and one
  // that died of a full heap would leave the caller waiting for ever.
  private final Deque<Batch<T>> waiting = new ArrayDeque<>();
  private long waitingBytes;
  private @Nullable Thread worker;
  private @Nullable Throwable failure;

  private static final class Batch<T> {
    final List<T> items = new ArrayList<>();
    long bytes;
  }

  /** {@code size} is in bytes. */
  public Relay(Consumer<T> consumer, ToIntFunction<T> size) {
    this.consumer = consumer;
    this.size = size;
  }

  @Override
  public void accept(T item) {
    if (directBytes < DIRECT_BYTES) {
      directBytes += size.applyAsInt(item);
      consumer.accept(item);
      return;
    }
    filling.items.add(item);
    filling.bytes += size.applyAsInt(item);
    if (filling.bytes >= BATCH_BYTES) {
      handOver(MOST_WAITING_BYTES);
    }
  }

  /** Waits until the consumer has had all, unless its failure is known. More may follow. */
  public synchronized void finish() {
    if (directBytes >= DIRECT_BYTES && !hasThrown) {
      handOver(-1);
      worker = null;
      notifyAll();
      directBytes = 0;
    }
  }

  private synchronized void handOver(long mostLeft) {
    if (failure == null) {
      if (worker == null) {
        Thread thread = new Thread(this::work, "runtrail-relay");
        thread.setDaemon(true);
        thread.start();
        worker = thread;
      }
      waiting.add(filling);
      waitingBytes += filling.bytes;
      notifyAll();
    }
    filling = new Batch<>();
    boolean wasInterrupted = false;
    while (failure == null && !waiting.isEmpty() && waitingBytes > mostLeft) {
      wasInterrupted |= pause();
    }
    if (wasInterrupted) {
      Thread.currentThread().interrupt();
    }
    hasThrown = failure != null;
    if (failure instanceof Error error) {
      throw error;
    } else if (failure instanceof RuntimeException exception) {
      throw exception;
    }
  }

  private void work() {
    try {
      for (Batch<T> batch; (batch = next()) != null; drop()) {
        batch.items.forEach(consumer);
      }
    } catch (RuntimeException | Error e) {
      fail(e);
    }
  }

  private synchronized @Nullable Batch<T> next() {
    while (Thread.currentThread().equals(worker) && waiting.isEmpty()) {
      pause();
    }
    return Thread.currentThread().equals(worker) ? waiting.peek() : null;
  }

  private synchronized void drop() {
    waitingBytes -= waiting.remove().bytes;
    notifyAll();
  }

  private synchronized void fail(Throwable thrown) {
    failure = thrown;
    waiting.clear();
    notifyAll();
  }

  /** True if interrupted, which must not let the caller go on while the consumer is at work. */
  @SuppressWarnings("WaitNotInLoop")
  private boolean pause() {
    try {
      wait();
      return false;
    } catch (InterruptedException e) {
      return true;
    }
  }
}
