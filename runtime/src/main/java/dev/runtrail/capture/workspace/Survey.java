package dev.runtrail.capture.workspace;

import java.util.ArrayDeque;
import java.util.Deque;

/** The first listing of the workspace: nearest folders first, and ignored ones last. */
final class Survey {
  private final Tree tree;
  private final Coverage coverage;
  private final Watches watches;
  private final long room;
  private final Deque<String> waiting = new ArrayDeque<>();
  private final Deque<String> ignored = new ArrayDeque<>();

  Survey(Tree tree, Coverage coverage, Watches watches, long room) {
    this.tree = tree;
    this.coverage = coverage;
    this.watches = watches;
    this.room = room;
  }

  void add(String folder) {
    tree.expect(folder);
    waiting.add(folder);
  }

  /** False if no folder is left. */
  boolean listNext() {
    if (tree.bytes() > room) {
      giveUp();
    }
    String folder = waiting.isEmpty() ? ignored.poll() : waiting.poll();
    Entries entries =
        folder == null || tree.enter(folder) ? null : watches.watchAndRead(folder, room);
    if (folder != null && entries != null) {
      if (entries.files().containsKey(Ignores.FILE)) {
        coverage.readRules(folder, true);
      }
      for (String name : entries.files().keySet()) {
        coverage.learnIfWatched(folder + "/" + name);
      }
      tree.listed(folder, new Listing(entries.files()), entries.folders());
      for (String below : entries.folders()) {
        if (coverage.enters(below)) {
          (coverage.isIgnored(below) ? ignored : waiting).add(below);
        }
      }
    }
    return folder != null;
  }

  void giveUp() {
    if (!waiting.isEmpty() || !ignored.isEmpty()) {
      watches.tooLarge();
    }
    waiting.clear();
    ignored.clear();
  }
}
