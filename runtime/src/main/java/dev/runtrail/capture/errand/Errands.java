package dev.runtrail.capture.errand;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Work that the host's threads leave to one of ours, within a bound on the memory that it holds.
 * Whoever needs a result does what is left of it, so nothing depends on our thread getting a turn.
 */
public final class Errands {
  private static final long MOST_MEMORY = 16 << 20;

  /** Waking a thread costs about as much as the work on a few kilobytes. */
  private static final long WORTH_WAKING = 48 << 10;

  private final long room;
  private final AtomicLong held = new AtomicLong();
  private final Queue<Lane> waiting = new ConcurrentLinkedQueue<>();
  private volatile @Nullable Thread idleWorker;

  public Errands() {
    this(Math.min(MOST_MEMORY, Runtime.getRuntime().maxMemory() / 64));
  }

  public Errands(long room) {
    this.room = room;
  }

  public Lane newLane() {
    return new Lane(this);
  }

  /** Half of the room is kept for work that must go through a lane to stay in order. */
  public boolean hasRoomFor(long bytes) {
    return held.get() + bytes <= room / 2;
  }

  /** Lends this thread until then. An errand's failure ends it early. */
  public void workUntil(long deadlineNanos) {
    for (long left; (left = deadlineNanos - System.nanoTime()) > 0; ) {
      Lane lane = waiting.poll();
      if (lane != null) {
        lane.takeTurn();
      } else {
        rest(left);
      }
    }
  }

  private void rest(long nanos) {
    idleWorker = Thread.currentThread();
    var unused = Thread.interrupted();
    if (waiting.isEmpty()) {
      LockSupport.parkNanos(nanos);
    }
    idleWorker = null;
  }

  void enlist(Lane lane) {
    waiting.add(lane);
  }

  void hold(long bytes) {
    Thread idle = idleWorker;
    if (held.addAndGet(bytes) >= WORTH_WAKING && idle != null) {
      idleWorker = null;
      LockSupport.unpark(idle);
    }
  }

  void release(long bytes) {
    held.addAndGet(-bytes);
  }

  boolean isOverfull() {
    return held.get() > room;
  }
}
