package dev.runtrail.capture.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.runtrail.capture.Operation;
import dev.runtrail.capture.Recorder;
import dev.runtrail.capture.file.OpenWrites;
import dev.runtrail.capture.file.Posix;
import dev.runtrail.capture.workspace.Workspace;
import dev.runtrail.log.Begin;
import dev.runtrail.log.Hasher;
import dev.runtrail.log.Outcome;
import dev.runtrail.log.ShellExec;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Records each child process, from before it starts until it ends. */
public final class Launches {
  private final Recorder recorder;
  private final OpenWrites writes;
  private final Workspace workspace;
  private final ChildJvms jvms;
  private static final ThreadLocal<Launch> STARTING = new ThreadLocal<>();

  public Launches(Recorder recorder, OpenWrites writes, Workspace workspace, ChildJvms jvms) {
    this.jvms = jvms;
    this.workspace = workspace;
    this.recorder = recorder;
    this.writes = writes;
  }

  /** Until the start ends, the files that this thread opens are the child's redirects. */
  public Launch starting(List<String> words, @Nullable String dir, Map<?, ?> environment)
      throws IOException {
    Launch launch = startingNatively(words, dir, environment);
    launch.redirects = writes.beginRedirects();
    STARTING.set(launch);
    return launch;
  }

  /** For a library that forks without the JDK. */
  public Launch startingNatively(List<String> words, @Nullable String dir, Map<?, ?> environment)
      throws IOException {
    recorder.runGuarded(workspace::beforeChild);
    Launch launch = new Launch(words, Posix.path(dir == null ? "." : dir), environment);
    try {
      // The child could rewrite the log, or kill this JVM.
      recorder.awaitWitnesses();
    } catch (IOException e) {
      launch.finish(null);
      throw e;
    }
    return launch;
  }

  /** The launch that this thread is in the middle of. */
  public @Nullable Launch current() {
    return STARTING.get();
  }

  /** One child. */
  public final class Launch {
    private final long startNanos = System.nanoTime();
    private final String command;
    private final Programs programs;
    private final long argsCount;
    private final String inputHash;
    private final long inputBytes;
    private final String cwd;
    private final Operation operation;
    private final @Nullable Runnable logCheck;
    private volatile List<Integer> redirects = List.of();
    private volatile @Nullable Long pid;

    private Launch(List<String> words, Path dir, Map<?, ?> environment) throws IOException {
      Executables executables = new Executables(dir, (String) environment.get("PATH"));
      String first = words.get(0);
      command =
          looksLikeCommandLine(first) && !executables.names(first)
              ? recorder.key().minimize(first)
              : first;
      programs = new Programs(words, executables::names);
      argsCount = words.size() - 1L;
      Hasher input = recorder.key().newHasher().update(String.join("\0", words).getBytes(UTF_8));
      inputBytes = input.bytes();
      inputHash = input.finish();
      cwd = Posix.text(dir.normalize());
      List<String> run = new ArrayList<>(programs.names());
      run.add(command);
      logCheck = jvms.expectLog(run, environment);
      operation =
          recorder.begin(new Begin(ShellExec.TYPE, command, null, null, null, programs.names()));
    }

    /** Returns a future that completes only once the child's end is recorded. */
    public CompletableFuture<Integer> forked(long childPid, CompletableFuture<Integer> exit) {
      pid = childPid;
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
        if (logCheck != null) {
          recorder.runGuarded(logCheck);
        }
      }
      operation.finish(
          seq ->
              new ShellExec(
                  seq,
                  command,
                  programs.names(),
                  argsCount,
                  inputHash,
                  inputBytes,
                  cwd,
                  pid,
                  exitCode == null ? null : exitCode.longValue(),
                  pid == null ? Outcome.ERROR : Outcome.OK,
                  programs.sandbox(),
                  durationMs));
    }
  }

  /** A whole command line, or a leading {@code KEY=value}, passed where only a shell takes one. */
  private static boolean looksLikeCommandLine(String word) {
    for (int i = 0; i < word.length(); i++) {
      if (Character.isWhitespace(word.charAt(i)) || word.charAt(i) == '=') {
        return true;
      }
    }
    return false;
  }
}
