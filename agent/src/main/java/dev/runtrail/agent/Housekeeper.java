package dev.runtrail.agent;

import dev.runtrail.capture.Recorder;
import dev.runtrail.capture.process.ThreadNames;
import java.util.concurrent.locks.LockSupport;

/**
 * Works once a second. One such thread checks the log and forces it to disk. The chores have
 * another, since they can wait for seconds behind a large workspace. Between them it runs errands.
 */
final class Housekeeper extends Thread {
  /** A little short, because a thread always wakes late. */
  private static final long PERIOD_NANOS = 950_000_000;

  private final Recorder recorder;
  private final boolean keepsLog;

  private Housekeeper(Recorder recorder, boolean keepsLog) {
    super(systemGroup(), null, ThreadNames.RECORDER, 0, false);
    this.keepsLog = keepsLog;
    this.recorder = recorder;
    setDaemon(true);
  }

  static void startBoth(Recorder recorder) {
    new Housekeeper(recorder, /* keepsLog= */ true).start();
    new Housekeeper(recorder, /* keepsLog= */ false).start();
  }

  static void startDaemon(String name, Runnable task) {
    Thread thread = new Thread(systemGroup(), task, name, 0, false);
    thread.setDaemon(true);
    thread.start();
  }

  /**
   * Where the JVM's own threads are, so that a host that waits for its group never waits for us.
   */
  static ThreadGroup systemGroup() {
    ThreadGroup group = Thread.currentThread().getThreadGroup();
    while (group.getParent() != null) {
      group = group.getParent();
    }
    return group;
  }

  @Override
  public void run() {
    long started = System.nanoTime();
    while (true) {
      try {
        if (keepsLog) {
          // It keeps its pace however slow the disk is.
          LockSupport.parkNanos(PERIOD_NANOS - (System.nanoTime() - started));
          started = System.nanoTime();
          var unused = Thread.interrupted();
          recorder.checkpoint();
        } else {
          recorder.errands().workUntil(System.nanoTime() + PERIOD_NANOS);
          recorder.lifecycle().tick();
        }
      } catch (Throwable failure) {
        recorder.unreportedFailure = true;
      }
    }
  }
}
