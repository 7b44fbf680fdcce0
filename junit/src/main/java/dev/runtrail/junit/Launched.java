package dev.runtrail.junit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.runtrail.capture.carry.Contents;
import dev.runtrail.capture.carry.Learning;
import dev.runtrail.capture.errand.Errands;
import dev.runtrail.capture.guard.Rule;
import dev.runtrail.log.Act;
import dev.runtrail.log.Carried;
import dev.runtrail.log.ChildRun;
import dev.runtrail.log.SafeText;
import dev.runtrail.log.WatchGlobs;
import dev.runtrail.policy.Acts;
import dev.runtrail.policy.PolicyFile;
import dev.runtrail.verify.Entry;
import dev.runtrail.verify.RunTree;
import dev.runtrail.verify.Verdict;
import dev.runtrail.verify.Verifier;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** A command that a {@link Launcher} started, with the records of every JVM in and below it. */
public final class Launched extends Evidence {
  private final Process process;
  private final String command;
  private final boolean isFedAFile;
  private final Path folder;
  private final Noise noise;
  private final WatchGlobs watched;

  Launched(Process process, ProcessBuilder builder, Path folder, WatchGlobs watched) {
    this.process = process;
    this.command = builder.command().get(0);
    this.isFedAFile = builder.redirectInput().file() != null;
    this.folder = folder;
    this.noise = new Noise(Objects.requireNonNull(folder.getParent()));
    this.watched = watched;
  }

  public Process process() {
    return process;
  }

  /** Waits for the command to end. */
  public int exitCode() throws InterruptedException {
    return process.waitFor();
  }

  /** The stdout and stderr that {@link Launcher#run} kept. */
  public String output() throws IOException {
    return new String(Files.readAllBytes(outputIn(folder)), UTF_8);
  }

  /**
   * Not the usual name, which a policy on the whole build would take for one of the project's keys.
   */
  static Path keyIn(Path folder) {
    return folder.resolve("key");
  }

  static Path outputIn(Path folder) {
    return folder.resolve("output.txt");
  }

  @Override
  WatchGlobs watched() {
    return watched;
  }

  /** The file is read after the command has ended, which could have emptied it. */
  @Override
  List<Rule> rulesOf(PolicyFile policy, Path file) {
    String key = keyIn(folder).toString();
    return policy.guarding(file.toAbsolutePath().toString(), key, folder.toString());
  }

  /** That agent is gone, so a new index stands in for its own. */
  @Override
  List<String> foundIn(byte[] content, Path file) {
    Contents contents = new Contents(new Errands());
    String path = file.toString();
    Learning learning =
        contents.learn(path, "", content.length, watched.matches(path), /* modifiedMillis= */ 0);
    if (learning != null) {
      learning.accept(content, content.length);
      learning.finish();
    }
    return contents.foundIn(content).stream().map(Carried::path).toList();
  }

  @Override
  List<Stretch> stretches() {
    if (process.isAlive()) {
      throw failure("is still running: stop it, and wait for exitCode()");
    }
    try {
      RunTree tree = RunTree.in(folder);
      if (tree.all().isEmpty()) {
        throw failure("started no recorded JVM: it left no log in " + folder);
      }
      List<Stretch> stretches = new ArrayList<>();
      for (RunTree.Run run : tree.all()) {
        stretches.add(read(run, tree));
      }
      return stretches;
    } catch (IOException e) {
      throw failure("left a log that cannot be read: " + e.getMessage());
    }
  }

  private Stretch read(RunTree.Run run, RunTree tree) throws IOException {
    List<Entry> entries = new ArrayList<>();
    Verdict verdict = Verifier.read(run.log(), entries::add);
    if (verdict.kind() != Verdict.Kind.INTACT) {
      throw failure("left " + run.log() + ": " + verdict.line());
    }
    List<BlindSpot> blindSpots = new ArrayList<>();
    boolean isFirst = run.equals(tree.all().get(0));
    if (isFirst && (run.start() == null || !Objects.equals(run.start().pid(), process.pid()))) {
      blindSpots.add(new BlindSpot(Acts.program(command), false));
    }
    boolean hadChildren = false;
    for (Entry entry : entries) {
      if (entry.event() instanceof ChildRun child && tree.find(child.runId()) == null) {
        throw failure("has lost the log of the run " + child.runId() + " from " + folder);
      }
      for (Act program : BlindSpot.programsOf(entry)) {
        hadChildren = true;
        if (!program.names().contains("java") || !hasLogBelow(run, entry, tree)) {
          blindSpots.add(new BlindSpot(program, false));
        }
      }
    }
    boolean isAlone = tree.all().size() == 1 && blindSpots.isEmpty() && !isFedAFile;
    List<Entry> start = List.of(entries.remove(0));
    return new Stretch(
        run.log(),
        start,
        noise.remove(entries, hadChildren),
        List.of(),
        blindSpots,
        List.of(),
        isAlone);
  }

  private static boolean hasLogBelow(RunTree.Run parent, Entry begin, RunTree tree) {
    return tree.all().stream()
        .filter(run -> parent.id().equals(run.parent()))
        .anyMatch(
            run -> run.start() != null && Objects.equals(run.start().parentSeq(), begin.seq()));
  }

  private AssertionError failure(String what) {
    return new AssertionError(SafeText.of("The command " + command + " " + what));
  }
}
