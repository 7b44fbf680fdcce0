package dev.runtrail.report;

import dev.runtrail.log.FileRef;
import dev.runtrail.log.WorkspaceChange;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The net effect of children and other programs on each workspace file. */
final class ChildChanges {
  private static final class Changed extends Touched {
    boolean isNew;
    String last = "";

    String net() {
      boolean isGone = last.equals(WorkspaceChange.DELETED);
      if (isNew) {
        return isGone ? "temporary" : WorkspaceChange.CREATED;
      }
      return isGone ? last : WorkspaceChange.MODIFIED;
    }
  }

  private final Places places;
  private final FileTable<Changed> table;

  ChildChanges(Places places, Room room) {
    this.places = places;
    this.table = new FileTable<>(places, room, Changed::new);
  }

  void add(WorkspaceChange change) {
    FileRef file = new FileRef(change.path(), null, FileRef.WORKSPACE);
    Changed changed = table.touch(file, places.concern(change));
    changed.isNew |= changed.records == 1 && change.change().equals(WorkspaceChange.CREATED);
    changed.last = change.change();
  }

  String summary(UnaryOperator<String> quote) {
    return table.files().isEmpty() ? "" : table.all().summary(quote);
  }

  List<List<String>> rows() {
    return table.all().rows(ChildChanges::cells);
  }

  Stream<ChangedFile> files() {
    return table
        .all()
        .groups()
        .map(
            group -> {
              List<Changed> files = group.files();
              String notes = notes(files) + " by a child or another program";
              return new ChangedFile(
                  files.get(0).concern, group.label(), change(files), LineCounts.NONE, notes, null);
            });
  }

  private static List<String> cells(String label, List<Changed> files) {
    return List.of(change(files), label + notes(files));
  }

  private static String change(List<Changed> files) {
    return files.size() == 1 ? files.get(0).net() : Words.count(files.size(), "file");
  }

  private static String notes(List<Changed> files) {
    return files.size() == 1
        ? Touched.notes(files)
        : Words.census(files, Changed::net, kind -> kind);
  }
}
