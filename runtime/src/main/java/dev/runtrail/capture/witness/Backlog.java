package dev.runtrail.capture.witness;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The lines that a witness has not yet confirmed. They are kept in memory, since the log's file is
 * what an attacker would edit.
 */
final class Backlog {
  /** Past this, writers wait for the witness. */
  private static final int FULL = 1 << 20;

  /** While the witness is overdue nobody waits, and past this it cannot catch up any more. */
  private static final int OVERFLOWING = 8 << 20;

  private static final int BATCH = 128 << 10;
  private static final long LINGER_MILLIS = 10;
  private static final long IDLE_MILLIS = 500;

  private static final long GONE_SECONDS = 5;

  /** One that is still connected may only be starved, as when 50 JVMs start on two cores. */
  private static final long SILENT_SECONDS = 20;

  private final Patience patience;
  private byte[] lines = new byte[BATCH / 8];
  private int held;
  private long confirmed;

  /** How much the witness must confirm to earn new patience, so that a trickle earns none. */
  private long due;

  private int waiters;
  private boolean greeted;
  private boolean abandoned;
  private @Nullable String trouble;
  private volatile @Nullable String failure;

  Backlog(Patience patience) {
    this.patience = patience;
  }

  /** Writes a line to the log, and keeps it only if that worked. */
  synchronized void add(byte[] line, int offset, int length, OutputStream log) throws IOException {
    await(confirmed + held - FULL);
    if (held + length > OVERFLOWING) {
      abandon("it was away for too many records");
    }
    if (abandoned) {
      log.write(line, offset, length);
      return;
    }
    if (held + length > lines.length) {
      lines = Arrays.copyOf(lines, Math.min(2 * (held + length), OVERFLOWING));
    }
    System.arraycopy(line, offset, lines, held, length);
    if (held == 0) {
      notifyAll();
    }
    log.write(line, offset, length);
    held += length; // No call follows the write: see Chain.
  }

  /** Returns once the witness holds every line so far, or has failed. */
  synchronized void drain() {
    await(confirmed + held);
  }

  /** Why the witness counts as failed, as of the latest {@link #review}. */
  @Nullable String failure() {
    return failure;
  }

  synchronized void review() {
    if (patience.hasLasted(trouble == null ? SILENT_SECONDS : GONE_SECONDS) && !abandoned) {
      failure = trouble == null ? "it does not answer" : trouble;
    }
  }

  /** Whole lines; none if the run has been idle for a while. */
  @SuppressWarnings("WaitNotInLoop") // An early return only makes a batch smaller.
  synchronized byte[] nextBatch() throws InterruptedException {
    if (held == 0) {
      wait(IDLE_MILLIS);
    }
    if (held > 0 && held < BATCH && waiters == 0) {
      wait(LINGER_MILLIS);
    }
    int length = Math.min(held, BATCH);
    while (length > 0 && lines[length - 1] != '\n') {
      length++;
    }
    return Arrays.copyOf(lines, length);
  }

  synchronized void confirm(long stored) {
    if (stored < confirmed || stored > confirmed + held) {
      abandon("its copy is not what it was sent");
    }
    if (abandoned) {
      return;
    }
    int done = (int) (stored - confirmed);
    held -= done;
    System.arraycopy(lines, done, lines, 0, held);
    confirmed = stored;
    greeted = true;
    if (confirmed >= due) {
      due = confirmed + held;
      patience.renew();
      trouble = null;
      failure = null;
    }
    notifyAll();
  }

  /** Says what went wrong, should the witness not recover in time. */
  synchronized void troubled(String cause) {
    trouble = cause;
  }

  synchronized void abandon(String cause) {
    abandoned = true;
    failure = cause;
    lines = new byte[0];
    held = 0;
    notifyAll();
  }

  synchronized boolean isAbandoned() {
    return abandoned;
  }

  private void await(long position) {
    boolean interrupted = false;
    while ((confirmed < position || !greeted) && failure == null) {
      if (waiters == 0) {
        notifyAll();
      }
      waiters++;
      try {
        wait(IDLE_MILLIS);
      } catch (InterruptedException e) {
        interrupted = true;
      } finally {
        waiters--;
      }
      review();
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
