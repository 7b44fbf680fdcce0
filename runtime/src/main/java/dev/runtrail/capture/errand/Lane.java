package dev.runtrail.capture.errand;

import java.util.ArrayDeque;
import java.util.Deque;

/** Errands that run one at a time and in order, on whichever thread gets to them. */
public final class Lane {
  private record Errand(long bytes, Runnable work) {}

  /** What an errand holds besides the bytes that it states. */
  private static final int OVERHEAD = 1 << 10;

  private final Errands errands;

  /** Its own lock, so that adding never waits for an errand, which runs under the lane's. */
  private final Deque<Errand> queue = new ArrayDeque<>();

  private long added;
  private long taken;
  private int catchingUp;
  private boolean isEnlisted;

  Lane(Errands errands) {
    this.errands = errands;
  }

  /** If too much is held, the caller works this lane off until it fits. */
  public void add(long bytes, Runnable work) {
    long place;
    synchronized (queue) {
      queue.add(new Errand(bytes + OVERHEAD, work));
      place = ++added;
      enlist();
    }
    errands.hold(bytes + OVERHEAD);
    while (errands.isOverfull() && runNext(place)) {}
  }

  /** Returns when all that was added before the call has run, and its effects can be seen. */
  public void catchUp() {
    long last;
    synchronized (queue) {
      last = added;
      catchingUp++;
    }
    try {
      while (runNext(last)) {}
    } finally {
      synchronized (queue) {
        catchingUp--;
        enlist();
      }
    }
  }

  /** One errand, and then to the back, so that no lane holds up the others. */
  void takeTurn() {
    try {
      var unused = runNext(Long.MAX_VALUE);
    } finally {
      synchronized (queue) {
        isEnlisted = false;
        enlist();
      }
    }
  }

  /** Monitors are unfair, so the worker stands back from a thread that is catching up. */
  private void enlist() {
    if (!isEnlisted && catchingUp == 0 && !queue.isEmpty()) {
      errands.enlist(this);
      isEnlisted = true;
    }
  }

  private synchronized boolean runNext(long last) {
    Errand next;
    synchronized (queue) {
      next = taken < last ? queue.poll() : null;
      if (next == null) {
        return false;
      }
      taken++;
    }
    try {
      next.work.run();
    } finally {
      errands.release(next.bytes);
    }
    return true;
  }
}
