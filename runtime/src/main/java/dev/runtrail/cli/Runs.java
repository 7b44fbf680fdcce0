package dev.runtrail.cli;

import static java.util.Objects.requireNonNullElse;

import dev.runtrail.capture.Home;
import dev.runtrail.log.Act;
import dev.runtrail.log.ChildRun;
import dev.runtrail.log.Field;
import dev.runtrail.log.RunStart;
import dev.runtrail.policy.Anchors;
import dev.runtrail.policy.Doubt;
import dev.runtrail.verify.Entry;
import dev.runtrail.verify.NotALogException;
import dev.runtrail.verify.RunTree;
import dev.runtrail.verify.RunTree.Run;
import dev.runtrail.verify.Verdict;
import dev.runtrail.verify.Verifier;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads runs with their descendants, each log once. */
final class Runs {
  private final RunReader reader;
  private final Map<Path, RunTree> trees;
  private final Set<Path> met = new HashSet<>();
  private final Deque<Run> next = new ArrayDeque<>();
  private boolean isOpen;

  /** The trees are kept by folder, since each takes a look at every log there. */
  Runs(RunReader reader, Map<Path, RunTree> trees) {
    this.reader = reader;
    this.trees = trees;
  }

  /** With none named, every JVM of the newest run's tree and of its {@code runtrail run}. */
  static void read(LogFolder folder, List<String> named, RunReader reader) throws IOException {
    Runs runs = new Runs(reader, new HashMap<>());
    for (String name : named) {
      runs.readFrom(folder.find(name));
    }
    if (named.isEmpty()) {
      Run newest = Run.of(folder.newest());
      RunTree tree = RunTree.in(folder.path());
      Run root = tree.rootOf(newest);
      runs.meet(root);
      tree.launchedWith(newest).forEach(runs::meet);
      runs.readAll(tree, null);
    }
  }

  void readFrom(Path named) throws IOException {
    // A link's relatives are those of its target.
    Path log = Files.isRegularFile(named) ? named.toRealPath() : named.toAbsolutePath();
    Path folder = requireNonNullElse(log.getParent(), log);
    RunTree tree = trees.containsKey(folder) ? trees.get(folder) : RunTree.in(folder);
    trees.put(folder, tree);
    meet(Run.of(log));
    readAll(tree, log);
  }

  private void meet(Run run) {
    if (met.add(run.log().normalize())) {
      next.add(run);
    }
  }

  private void readAll(RunTree tree, @Nullable Path named) throws IOException {
    while (!next.isEmpty()) {
      Run run = next.remove();
      tree.childrenOf(run.id()).forEach(this::meet);
      isOpen = false;
      Verdict verdict = read(run, tree, run.log().equals(named));
      open(run, null);
      if (named == null && run.parent() != null && tree.find(run.parent()) == null) {
        lacks(0, "its parent " + run.parent());
      }
      reader.close(verdict);
    }
  }

  /** A relative's log that has been spoilt must not hide the others. */
  private Verdict read(Run run, RunTree tree, boolean wasNamed) throws IOException {
    if (!wasNamed && !Files.isRegularFile(run.log())) {
      return new Verdict(Verdict.Kind.BROKEN, 0, null, "it is not a file");
    }
    try {
      return Verifier.read(run.log(), entry -> accept(run, tree, entry));
    } catch (NotALogException e) {
      if (wasNamed || met.size() == 1) {
        throw e;
      }
      return new Verdict(Verdict.Kind.BROKEN, 0, null, "it is not a log that can be read");
    }
  }

  private void accept(Run run, RunTree tree, Entry entry) {
    if (!isOpen) {
      open(run, entry.event() instanceof RunStart start ? start : null);
    }
    reader.accept(entry);
    if (ChildRun.TYPE.equals(entry.fields().text(Field.TYPE))) {
      String id = entry.fields().textOrEmpty(Field.RUN_ID);
      Run child = tree.find(id);
      if (child == null) {
        lacks(entry.seq(), "its child " + id);
      } else {
        meet(child);
      }
    }
  }

  private void open(Run run, @Nullable RunStart start) {
    if (!isOpen) {
      isOpen = true;
      reader.open(run, Anchors.of(start, Home.path()));
    }
  }

  private void lacks(long seq, String whom) {
    String detail = "there is no log of " + whom;
    reader.lacks(new Doubt(seq, "missing_log", detail, EnumSet.allOf(Act.Kind.class)));
  }
}
