package dev.runtrail.capture.workspace;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.runtrail.capture.GapReason;
import dev.runtrail.capture.GitRepository;
import dev.runtrail.capture.Recorder;
import dev.runtrail.capture.bundle.Store;
import dev.runtrail.capture.file.DiskPaths;
import dev.runtrail.capture.file.OwnChanges;
import dev.runtrail.capture.file.Places;
import dev.runtrail.capture.file.QuietReader;
import dev.runtrail.log.Act;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Decides when the {@link Tracker} works, and for how long. It starts with the first child or
 * request, so a JVM with neither pays nothing.
 */
public final class Workspace {
  private static final long LISTING_BEFORE_CHILD = MILLISECONDS.toNanos(10_000);
  private static final long AFTER_CHILD = MILLISECONDS.toNanos(250);
  private static final long BEFORE_REQUEST = MILLISECONDS.toNanos(1000);
  private static final long BEFORE_JUDGED_REQUEST = MILLISECONDS.toNanos(30_000);
  private static final long EACH_SECOND = MILLISECONDS.toNanos(500);
  private static final long AT_END = MILLISECONDS.toNanos(30_000);

  /** A file that is written all the time is left until a child or the run ends. */
  private static final long QUIET = MILLISECONDS.toNanos(900);

  private static final long NO_FILES = Long.MAX_VALUE / 2;
  private static final long MOST_MEMORY = 128 << 20;

  private final Recorder recorder;
  private final QuietReader reader;
  private final Path root;
  private final Path logFolder;
  private final HostChanges host = new HostChanges();
  private final RestrictedFiles restricted;

  /** Takes real paths. */
  public Workspace(Recorder recorder, QuietReader reader, Path root, Path logFolder) {
    this.recorder = recorder;
    this.reader = reader;
    this.root = root;
    this.logFolder = logFolder;
    this.restricted = new RestrictedFiles(recorder, reader, root);
  }

  public OwnChanges ownChanges() {
    return host;
  }

  /** What a child deletes is only missed if it was listed before. */
  public void beforeChild() {
    Tracker started = start();
    list(started, System.nanoTime() + LISTING_BEFORE_CHILD);
    started.listNoMore();
    if (recorder.guard().judges(Act.Kind.SEND)) {
      restricted.learn(started.seesEverything());
    }
  }

  /** Starts at once, so that every watch file is known before anything is stored. */
  public @Nullable String storeTree(Store store) {
    beforeChild();
    return FirstTree.store(store, start().coverage, RawPaths.of(root));
  }

  /** Lets a bundle know what a child may print of a watched file, which can lie anywhere. */
  public void learnSecrets(String path) {
    reader.learnSecrets(path);
  }

  public void afterChild() {
    catchUp(AFTER_CHILD, 0);
  }

  /** Brings the watched and the restricted files up to date. */
  public void beforeRequest() {
    Tracker started = start();
    boolean isJudged = recorder.guard().judges(Act.Kind.SEND);
    boolean caughtUp = catchUp(isJudged ? BEFORE_JUDGED_REQUEST : BEFORE_REQUEST, NO_FILES);
    if (isJudged) {
      restricted.learn(caughtUp && started.seesEverything());
    }
    if (!caughtUp) {
      recorder.gap(GapReason.LIMIT_REACHED, "a request left before all watch files were known");
    }
  }

  public void everySecond() {
    catchUp(EACH_SECOND, QUIET);
  }

  public void recordAllChanges() {
    Tracker started = host.tracker;
    if (started != null) {
      started.scanIfNoticesAreMissing();
      started.collectNotices();
      if (!check(started, System.nanoTime() + AT_END, 0)) {
        started.stop();
      }
    }
  }

  /** False if time ran out. */
  private boolean catchUp(long budgetNanos, long quietNanos) {
    Tracker started = host.tracker;
    if (started == null) {
      return true;
    }
    long deadline = System.nanoTime() + budgetNanos;
    boolean listed = list(started, deadline);
    started.collectNotices();
    return check(started, deadline, quietNanos) && listed;
  }

  private static boolean list(Tracker tracker, long deadline) {
    return repeat(tracker::listNext, deadline);
  }

  private static boolean check(Tracker tracker, long deadline, long quietNanos) {
    return repeat(() -> tracker.checkNext(System.nanoTime() - quietNanos), deadline);
  }

  private static boolean repeat(BooleanSupplier step, long deadline) {
    while (step.getAsBoolean()) {
      if (System.nanoTime() - deadline > 0) {
        return false;
      }
    }
    return true;
  }

  private synchronized Tracker start() {
    Tracker started = host.tracker;
    if (started == null) {
      String workspace = RawPaths.of(root);
      GitRepository repository = GitRepository.around(root.toFile());
      String git = repository == null ? null : real(repository.shared());
      Coverage coverage = new Coverage(reader, workspace, RawPaths.of(logFolder), git);
      List<String> roots = new ArrayList<>(List.of(workspace));
      if (git != null && !RawPaths.isUnder(git, workspace)) {
        roots.add(git);
      }
      if (repository != null) {
        coverage.inheritRules(real(repository.top()));
      }
      long room = Math.min(MOST_MEMORY, Runtime.getRuntime().maxMemory() / 16);
      started = new Tracker(recorder, reader, coverage, host.busy, roots, room);
      host.tracker = started;
    }
    return started;
  }

  private static String real(File folder) {
    return RawPaths.of(Places.resolve(DiskPaths.of(folder.getPath())));
  }
}
