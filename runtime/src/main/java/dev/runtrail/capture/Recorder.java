package dev.runtrail.capture;

import dev.runtrail.capture.ask.TerminalAsker;
import dev.runtrail.capture.bundle.Store;
import dev.runtrail.capture.carry.Contents;
import dev.runtrail.capture.errand.Errands;
import dev.runtrail.capture.guard.Asker;
import dev.runtrail.capture.guard.Guard;
import dev.runtrail.capture.guard.Rules;
import dev.runtrail.capture.net.Destinations;
import dev.runtrail.capture.witness.WitnessLink;
import dev.runtrail.log.Begin;
import dev.runtrail.log.Event;
import dev.runtrail.log.HashKey;
import dev.runtrail.log.LogFile;
import dev.runtrail.log.Payloads;
import dev.runtrail.log.ProviderRequest;
import dev.runtrail.log.RunStart;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One run's log, as the hooks see it. Every record reaches the kernel before its call returns. */
public final class Recorder {
  /** Set by a hook that failed with no stack or heap left to call {@link #failed}. */
  public volatile boolean unreportedFailure;

  private final String runId;
  private final Journal journal;
  private final HashKey key;
  private final boolean continuesOnError;
  private final Errands errands = new Errands();
  private final Contents contents = new Contents(errands);
  private final Guard guard;
  private final Destinations destinations;
  private final Gaps gaps = new Gaps(this);
  private final Object reporting = new Object();
  private final ModelTotals totals = new ModelTotals();
  private final Operations operations = new Operations(this);
  private final Lifecycle lifecycle = new Lifecycle(this, operations);
  private volatile @Nullable Store store;

  public Recorder(
      LogFile file,
      List<WitnessLink> witnesses,
      HashKey key,
      boolean continuesOnError,
      @Nullable Rules rules) {
    Asker asker =
        rules == null
            ? null
            : new TerminalAsker(
                file.path().resolveSibling(""), TerminalAsker.PATIENCE, lifecycle::isEnding);
    this.guard = new Guard(rules, asker, this::record);
    this.runId = file.runId();
    this.destinations = new Destinations(guard);
    this.journal = new Journal(file, witnesses);
    this.key = key;
    this.continuesOnError = continuesOnError;
  }

  /** Makes the run a replay bundle. To be called before anything else. */
  public void keepPayloadsIn(Store store) {
    this.store = store;
    lifecycle.everySecond(store::everySecond);
    lifecycle.beforeSeal(store::end);
    lifecycle.afterSeal(store::deleteDrafts);
  }

  public void start(RunStart start, Payloads payloads) throws IOException {
    journal.append(start, payloads);
    gaps.release();
  }

  /** Null unless the run is a replay bundle. */
  public @Nullable Store store() {
    return store;
  }

  public String runId() {
    return runId;
  }

  public HashKey key() {
    return key;
  }

  public Lifecycle lifecycle() {
    return lifecycle;
  }

  public Guard guard() {
    return guard;
  }

  public Destinations destinations() {
    return destinations;
  }

  public Errands errands() {
    return errands;
  }

  public Contents contents() {
    return contents;
  }

  /** Announces a side effect. An exception means that it must not happen. */
  public Operation begin(Begin begin) throws IOException {
    return begin(begin, Payloads.NONE);
  }

  public Operation begin(Begin begin, Payloads payloads) throws IOException {
    operations.beginning.incrementAndGet();
    try {
      if (!lifecycle.isEnding()) {
        return operations.open(admit(begin, payloads));
      }
    } finally {
      operations.beginning.decrementAndGet();
    }
    throw Journal.waitForHalt();
  }

  /** Records a new operation that has no begin. An exception means that it must not go on. */
  public void require(Event event) throws IOException {
    require(event, Payloads.NONE);
  }

  public void require(Event event, Payloads payloads) throws IOException {
    if (lifecycle.isEnding()) {
      throw Journal.waitForHalt();
    }
    admit(event, payloads);
  }

  /** Waits until the witnesses hold every record so far. An exception means not to go on. */
  public void awaitWitnesses() throws IOException {
    boolean countedAtBegin = continuesOnError && journal.lostWitness() != null;
    journal.awaitWitnesses();
    if (!countedAtBegin) {
      requireWitnesses();
    }
  }

  /** Records what has happened already, and so cannot be refused. */
  public void record(Event event) {
    record(event, Payloads.NONE);
  }

  public void record(Event event, Payloads payloads) {
    if (event instanceof ProviderRequest request) {
      totals.add(request);
    }
    try {
      journal.append(event, payloads);
    } catch (IOException e) {
      journal.countLost();
    }
  }

  /** For a record of our own, whose step can be tried again. */
  public void recordOrThrow(Event event, Payloads payloads) throws IOException {
    journal.append(event, payloads);
  }

  /** Stderr is told of only the first failure to write. */
  public void warnOnce(String message) {
    if (gaps.isReleased()) {
      journal.warnOnce(message);
    }
  }

  /** The detail is written as it is, so it must hold nothing of the host's data. */
  public void gap(GapReason reason, String detail) {
    gaps.add(reason, detail);
  }

  /** Records that our own code failed. An exception's message could quote a secret. */
  public void failed(String where, Throwable cause) {
    gap(GapReason.HOOK_FAILED, where + ": " + cause.getClass().getName());
  }

  /** To be called every second, on a thread that nothing else holds up. */
  public void checkpoint() {
    journal.checkpoint();
  }

  /** For work whose failure must cost nothing else. */
  public void runGuarded(Runnable step) {
    try {
      step.run();
    } catch (RuntimeException | Error e) {
      failed("housekeeping", e);
    }
  }

  /** Writes the gaps that were only counted so far. False if the log cannot take them. */
  public boolean reportGaps() {
    synchronized (reporting) {
      if (unreportedFailure) {
        unreportedFailure = false;
        gap(GapReason.HOOK_FAILED, "a hook ran out of stack or heap");
      }
      gaps.recordRepeats();
      if (journal.reportLost()) {
        gaps.note(GapReason.RECORDS_LOST);
      }
      return !journal.hasUnreportedLoss();
    }
  }

  void seal(String status, @Nullable Long exitCode) {
    reportGaps();
    journal.seal(totals.runEnd(status, exitCode, gaps.reasons()));
  }

  private @Nullable Long admit(Event event, Payloads payloads) throws IOException {
    requireWitnesses();
    Store bundle = store;
    if (bundle != null && !continuesOnError) {
      bundle.requireWritable();
    }
    try {
      return journal.append(event, payloads);
    } catch (IOException e) {
      if (!continuesOnError) {
        throw e;
      }
      journal.countLost();
      return null;
    }
  }

  private void requireWitnesses() throws IOException {
    String loss = journal.lostWitness();
    if (loss != null && !continuesOnError) {
      throw new IOException("Runtrail " + loss);
    } else if (loss != null) {
      gap(GapReason.UNWITNESSED, "operations went ahead while the witness was lost");
    }
  }
}
