package dev.runtrail.capture.workspace;

import dev.runtrail.capture.Recorder;
import dev.runtrail.capture.file.Posix;
import dev.runtrail.capture.file.QuietReader;
import dev.runtrail.capture.workspace.Suspects.Hint;
import dev.runtrail.capture.workspace.Suspects.Suspect;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Set;

/**
 * Lists the workspace once, and from then on looks only where the kernel says that something
 * happened. The work comes in small steps, so that whoever does it can stop in time.
 */
final class Tracker {
  final Tree tree = new Tree();

  private final Watches watches;
  private final Survey survey;
  final Coverage coverage;
  private final Comparer comparer;
  private final BusyPaths busy;
  private final List<String> roots;
  private final long room;
  private final Agenda agenda;
  private boolean stopped;

  Tracker(
      Recorder recorder,
      QuietReader reader,
      Coverage coverage,
      BusyPaths busy,
      List<String> roots,
      long room) {
    this.watches = new Watches(recorder);
    // A quarter of the room is kept for the changes.
    this.survey = new Survey(tree, coverage, watches, room - room / 4);
    this.coverage = coverage;
    this.comparer = new Comparer(recorder, reader, tree, coverage, busy);
    this.agenda = new Agenda(tree, coverage, roots);
    this.busy = busy;
    this.roots = roots;
    this.room = room;
    roots.forEach(survey::add);
  }

  synchronized boolean listNext() {
    return survey.listNext();
  }

  boolean seesEverything() {
    return !watches.hasGap();
  }

  synchronized void listNoMore() {
    survey.giveUp();
  }

  synchronized void collectNotices() {
    agenda.addDeferred();
    watches.drain(agenda);
    if (!stopped) {
      agenda.addRootsThatAreBack();
    }
  }

  /** Checks the agenda's next path, if there is one. */
  synchronized boolean checkNext(long latestNanos) {
    if (!stopped && tree.bytes() + agenda.bytes() > room) {
      stop();
    }
    Suspect next = agenda.poll(latestNanos);
    if (next == null || stopped) {
      return false;
    }
    if (!check(next.path(), next.hint())) {
      agenda.defer(next);
    }
    return true;
  }

  /** Records a change that has not been looked at yet, before the host writes over it. */
  void checkBeforeOverwriting(String file) {
    Known known = tree.get(file);
    if (known != null && known.stamp() != Known.stampOf(Posix.status(RawPaths.path(file)))) {
      synchronized (this) {
        comparer.compare(file, Hint.SCANNED);
      }
    }
  }

  synchronized void scanIfNoticesAreMissing() {
    if (watches.missesSome()) {
      agenda.overflowed();
    }
  }

  private boolean check(String path, Hint hint) {
    BasicFileAttributes status = Posix.status(RawPaths.path(path));
    boolean isFolder = status != null && status.isDirectory();
    if (busy.covers(path)) {
      return false;
    } else if (!isFolder && tree.hasFolder(path)) {
      comparer.folderGone(tree.leafOf(path));
      if (tree.hasFolder(path)) {
        agenda.addFolder(path, hint);
        return true;
      }
    } else if (isFolder && coverage.enters(path)) {
      scan(path);
    }
    if (path.endsWith("/" + Ignores.FILE)) {
      readRules(RawPaths.parent(path));
    }
    coverage.learnIfWatched(path);
    return path.isEmpty() || comparer.compare(path, hint);
  }

  private void scan(String folder) {
    if (!tree.enter(folder)) {
      if (tree.hasFolder(folder)) {
        survey.add(folder);
      }
      return;
    }
    Entries entries = watches.watchAndRead(folder, room);
    if (entries == null) {
      return;
    }
    if (entries.files().containsKey(Ignores.FILE)) {
      readRules(folder);
    }
    Set<String> gone = tree.children(folder);
    for (String below : entries.folders()) {
      gone.remove(below);
      agenda.add(below, true, Hint.SCANNED);
    }
    entries
        .files()
        .forEach(
            (name, stamp) -> {
              String file = folder + "/" + name;
              gone.remove(file);
              Known known = tree.get(file);
              if (known != null && known.stamp() != stamp) {
                agenda.add(file, false, Hint.SCANNED);
              }
            });
    gone.forEach(path -> agenda.add(path, tree.hasFolder(path), Hint.SCANNED));
  }

  /** Files that a dropped rule was hiding come to light. */
  private void readRules(String folder) {
    if (coverage.readRules(folder, false)) {
      agenda.addFolder(folder, Hint.SCANNED);
    }
  }

  synchronized void stop() {
    stopped = true;
    watches.giveUp();
    roots.forEach(tree::remove);
  }
}
