package dev.runtrail.capture.process;

import static java.util.Objects.requireNonNull;

import dev.runtrail.capture.Operation;
import dev.runtrail.capture.Parent;
import dev.runtrail.capture.Recorder;
import dev.runtrail.capture.bundle.Store;
import dev.runtrail.capture.file.DiskPaths;
import dev.runtrail.capture.file.OpenWrites;
import dev.runtrail.capture.guard.Guard;
import dev.runtrail.capture.guard.Refusal;
import dev.runtrail.capture.workspace.Workspace;
import dev.runtrail.log.Act;
import dev.runtrail.log.Outcome;
import dev.runtrail.log.Payloads;
import dev.runtrail.log.Role;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Records each child process, from before it starts until it ends. */
public final class Launches {
  /** How long the end of the run waits for the JDK to drain the pipes of children that ended. */
  private static final long DRAIN_NANOS = 100_000_000;

  private final Recorder recorder;
  private final OpenWrites writes;
  private final Workspace workspace;
  private final ChildJvms jvms;
  private final Set<Pipes> unrecorded = ConcurrentHashMap.newKeySet();
  private static final ThreadLocal<Launch> STARTING = new ThreadLocal<>();

  public Launches(Recorder recorder, OpenWrites writes, Workspace workspace, ChildJvms jvms) {
    this.jvms = jvms;
    this.workspace = workspace;
    this.recorder = recorder;
    this.writes = writes;
  }

  /** Whether anybody wants to hear what passes the children's pipes. */
  public boolean keepsPipes() {
    return recorder.store() != null;
  }

  public void recordPipes() {
    long deadline = System.nanoTime() + DRAIN_NANOS;
    for (Pipes pipes : unrecorded) {
      pipes.endOfRun(deadline);
    }
  }

  /** Until the start ends, the files that this thread opens are the child's redirects. */
  public Launch starting(List<String> words, @Nullable String dir, Map<?, ?> environment)
      throws IOException {
    Launch launch = admit(words, dir, System.getenv("PATH"), environment);
    launch.redirects = writes.beginRedirects();
    STARTING.set(launch);
    return launch;
  }

  /** For a library that forks without the JDK. */
  public Launch startingNatively(List<String> words, @Nullable String dir, Map<?, ?> environment)
      throws IOException {
    return admit(words, dir, (String) environment.get("PATH"), environment);
  }

  private Launch admit(
      List<String> words, @Nullable String dir, @Nullable String searchPath, Map<?, ?> environment)
      throws IOException {
    Path folder = DiskPaths.of(dir == null ? "." : dir);
    CommandLine line =
        new CommandLine(
            words, folder, searchPath, (String) environment.get("PATH"), recorder.key());
    if (recorder.guard().judges(Act.Kind.EXEC)) {
      judge(line, words);
    }
    recorder.runGuarded(workspace::beforeChild);
    Launch launch = new Launch(line, environment, command(words, line.cwd, environment));
    try {
      // The child could rewrite the log, or kill this JVM.
      recorder.awaitWitnesses();
    } catch (IOException e) {
      launch.finish(null);
      throw e;
    }
    return launch;
  }

  private Payloads command(List<String> words, String dir, Map<?, ?> environment) {
    Store store = recorder.store();
    if (store == null) {
      return Payloads.NONE;
    }
    Map<String, String> changed = new HashMap<>();
    environment.forEach((name, value) -> changed.put((String) name, (String) value));
    changed.entrySet().removeIf(given -> given.getValue().equals(System.getenv(given.getKey())));
    store.redactor().learnFromEnvironment(changed);
    recorder.runGuarded(() -> NamedFiles.in(words, dir).forEach(workspace::learnSecrets));
    return Payloads.NONE.with(Role.COMMAND, store.json(words));
  }

  private void judge(CommandLine line, List<String> words) throws Refusal {
    try {
      Guard.Hearing hearing = recorder.guard().hearing();
      line.submitTo(hearing);
      hearing.conclude(String.join(" ", words));
    } catch (Refusal refusal) {
      recorder.record(line.ended(null, Outcome.BLOCKED, null, null, 0));
      throw refusal;
    }
  }

  /** The launch that this thread is in the middle of. */
  public @Nullable Launch current() {
    return STARTING.get();
  }

  /** One child. */
  public final class Launch {
    private final long startNanos = System.nanoTime();
    private final CommandLine line;
    private final Operation operation;
    private final Parent parent;
    private final @Nullable String toolOptions;
    private volatile List<Integer> redirects = List.of();
    private volatile @Nullable Long pid;
    private volatile @Nullable Pipes pipes;

    private Launch(CommandLine line, Map<?, ?> environment, Payloads payloads) throws IOException {
      this.line = line;
      operation = recorder.begin(line.begin(), payloads);
      parent = new Parent(recorder.runId(), operation.beginSeq());
      toolOptions = jvms.starting(parent, line, environment);
    }

    /** What the child must get as {@link InheritedAgent#VARIABLE}, unless that stays as it is. */
    public @Nullable String toolOptions() {
      return toolOptions;
    }

    /** For a bundle, once the child is there and before its end can be known. */
    public Pipes openPipes() {
      Pipes opened =
          new Pipes(recorder, requireNonNull(recorder.store()), unrecorded, operation.beginSeq());
      unrecorded.add(opened);
      pipes = opened;
      return opened;
    }

    /** Returns a future that completes only once the child's end is recorded. */
    public CompletableFuture<Integer> forked(long childPid, CompletableFuture<Integer> exit) {
      pid = childPid;
      jvms.forked(parent, childPid);
      operation.atExit(() -> finish(exit.getNow(null)));
      return exit.whenComplete(
          (exitCode, unused) -> {
            try {
              finish(exitCode);
            } catch (Throwable failure) {
              recorder.failed("end of a process", failure);
            }
          });
    }

    /** To be called when the start returns or throws. */
    public void startEnded() {
      STARTING.remove();
      writes.endRedirects();
      if (pid == null) {
        finish(null);
      }
    }

    private void finish(@Nullable Integer exitCode) {
      long durationMs = (System.nanoTime() - startNanos) / 1_000_000;
      // The files of a child that outlives the run are finished as still open.
      if (exitCode != null || pid == null) {
        redirects.forEach(writes::closing);
      }
      if (exitCode != null) {
        recorder.runGuarded(workspace::afterChild);
        recorder.runGuarded(() -> jvms.ended(parent, exitCode == 0));
      } else if (pid == null) {
        jvms.neverStarted(parent);
      }
      String outcome = pid == null ? Outcome.ERROR : Outcome.OK;
      operation.finish(seq -> line.ended(seq, outcome, pid, exitCode, durationMs));
      Pipes opened = pipes;
      if (opened != null && exitCode != null) {
        opened.childEnded();
      }
    }
  }
}
