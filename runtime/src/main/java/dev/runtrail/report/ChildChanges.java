package dev.runtrail.report;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.runtrail.log.FileRef;
import dev.runtrail.log.WorkspaceChange;
import java.util.List;
import java.util.TreeMap;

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
    boolean isGits = change.path().contains("/.git/");
    Changed changed =
        table.touch(file, isGits ? Concern.GIT : places.concern(file, change.afterHash()));
    changed.isNew |= changed.records == 1 && change.change().equals(WorkspaceChange.CREATED);
    changed.last = change.change();
  }

  String summary() {
    return table.files().isEmpty() ? "" : table.summary(table.files());
  }

  List<List<String>> rows() {
    return table.rows(table.files(), ChildChanges::cells);
  }

  private static List<String> cells(String label, List<Changed> files) {
    if (files.size() == 1) {
      return List.of(files.get(0).net(), label + Touched.notes(files));
    }
    String[] kinds =
        files.stream()
            .collect(groupingBy(Changed::net, TreeMap::new, counting()))
            .entrySet()
            .stream()
            .map(kind -> Words.ifAny(kind.getValue(), kind.getKey()))
            .toArray(String[]::new);
    return List.of(Words.count(files.size(), "file"), label + Words.aside(kinds));
  }
}
