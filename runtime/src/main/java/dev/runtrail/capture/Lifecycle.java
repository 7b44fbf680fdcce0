package dev.runtrail.capture;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** What a run does each second and at its end. A step that fails costs no other. */
public final class Lifecycle {
  private final Recorder recorder;
  private final Operations operations;
  private final List<Runnable> everySecond = new CopyOnWriteArrayList<>();
  private final List<Runnable> beforeEnd = new CopyOnWriteArrayList<>();
  private final List<Runnable> beforeSeal = new CopyOnWriteArrayList<>();
  private final List<Runnable> afterSeal = new CopyOnWriteArrayList<>();
  private volatile @Nullable Thread ender;

  Lifecycle(Recorder recorder, Operations operations) {
    this.recorder = recorder;
    this.operations = operations;
  }

  public void everySecond(Runnable chore) {
    everySecond.add(chore);
  }

  /** Adds a last look for something that may still need a record. */
  public void beforeEnd(Runnable look) {
    beforeEnd.add(look);
  }

  /** Adds a step for when every operation has its record. */
  public void beforeSeal(Runnable step) {
    beforeSeal.add(step);
  }

  public void afterSeal(Runnable step) {
    afterSeal.add(step);
  }

  /** To be called every second. */
  public void tick() {
    run(everySecond);
    recorder.reportGaps();
  }

  /** Finishes what is still open and seals the log. A second caller waits for the first. */
  public synchronized void end(String status, @Nullable Long exitCode) {
    if (ender != null) {
      return;
    }
    ender = Thread.currentThread();
    recorder.guard().awaitQuestions();
    run(beforeEnd);
    operations.cutAllShort();
    run(beforeSeal);
    recorder.seal(status, exitCode);
    run(afterSeal);
  }

  /** Whether another thread is ending the run. */
  boolean isEnding() {
    Thread ending = ender;
    return ending != null && !ending.equals(Thread.currentThread());
  }

  private void run(List<Runnable> steps) {
    for (Runnable step : steps) {
      recorder.runGuarded(step);
    }
  }
}
