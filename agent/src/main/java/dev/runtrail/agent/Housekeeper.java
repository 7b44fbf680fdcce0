package dev.runtrail.agent;

import dev.runtrail.capture.Recorder;
import java.util.concurrent.locks.LockSupport;

/** The agent's only thread: once a second it checks the log and forces it to disk. */
final class Housekeeper extends Thread {
  private static final long PERIOD_NANOS = 1_000_000_000;

  private final Recorder recorder;

  Housekeeper(Recorder recorder) {
    super(systemGroup(), null, "runtrail", 0, false);
    this.recorder = recorder;
    setDaemon(true);
  }

  /**
   * Where the JVM's own threads are, so that a host that waits for its group never waits for us.
   */
  private static ThreadGroup systemGroup() {
    ThreadGroup group = Thread.currentThread().getThreadGroup();
    while (group.getParent() != null) {
      group = group.getParent();
    }
    return group;
  }

  @Override
  public void run() {
    while (true) {
      LockSupport.parkNanos(PERIOD_NANOS);
      var unused = Thread.interrupted();
      try {
        recorder.tick();
      } catch (Throwable failure) {
        recorder.unreportedFailure = true;
      }
    }
  }
}
