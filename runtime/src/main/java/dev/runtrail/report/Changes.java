package dev.runtrail.report;

import static java.util.stream.Collectors.toSet;

import dev.runtrail.log.FileDelete;
import dev.runtrail.log.FileWrite;
import dev.runtrail.report.Change.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Files that were written, moved or deleted. */
final class Changes {
  private final Places places;
  private final FileTable<Change> table;

  private final Map<String, FolderMove> movedFolders = new HashMap<>();
  private long writes;
  private @Nullable Listing<Change> listed;

  private record FolderMove(String to, long write) {}

  Changes(Places places, Room room) {
    this.places = places;
    this.table = new FileTable<>(places, room, Change::new);
  }

  void add(FileWrite write) {
    Change change = table.touch(Places.withTarget(write), places.concern(write));
    change.lastWrite = ++writes;
    String from = show(write.movedFrom());
    if (from != null && Change.FOLDER.equals(write.unhashed()) && table.get(change.path) != null) {
      movedFolders.put(from, new FolderMove(change.path, writes));
    }
    if (from == null) {
      change.write(write, show(write.linkTo()));
    } else {
      change.moveIn(write, from, table.get(from));
    }
  }

  void add(FileDelete delete) {
    table.touch(delete.file(), delete.beforeHash()).delete(delete, show(delete.movedTo()));
  }

  String summary(UnaryOperator<String> quote) {
    List<Change> changed = listed().files().filter(Changes::leftATrace).toList();
    return table.list(changed).summary(quote) + Words.labelled("; lines ", lines(changed).text());
  }

  List<List<String>> rows() {
    table.files().forEach(this::noteFolderMove);
    List<List<String>> rows = listed().rows(Changes::cells);
    long folded = table.files().stream().filter(Changes::isFolded).count();
    if (folded > 0) {
      String temporary = Words.count(folded, "temporary file");
      rows.add(List.of("Not listed: " + temporary + ", created and then deleted or moved"));
    }
    long folders = table.files().stream().filter(Change::isRemovedFolder).count();
    if (folders > 0) {
      rows.add(List.of("Not listed: " + Words.count(folders, "empty folder") + " removed"));
    }
    return rows;
  }

  Stream<ChangedFile> files() {
    return listed().groups().map(group -> describe(group.label(), group.files()));
  }

  private void noteFolderMove(Change change) {
    String path = change.path;
    for (int end = path.lastIndexOf('/');
        end > 0 && !movedFolders.isEmpty();
        end = path.lastIndexOf('/', end - 1)) {
      FolderMove move = movedFolders.get(path.substring(0, end));
      if (move != null && move.write() > change.lastWrite) {
        change.folderMovedTo = move.to();
      }
    }
  }

  private Listing<Change> listed() {
    if (listed == null) {
      listed = table.list(worthARow());
    }
    return listed;
  }

  /** A rename takes one row, unless the old name calls for a look of its own. */
  private List<Change> worthARow() {
    Set<String> renamed =
        table.files().stream()
            .filter(change -> change.exists() && change.origin != null)
            .map(change -> change.origin)
            .collect(toSet());
    List<Change> files = new ArrayList<>(table.files());
    files.removeIf(
        change ->
            isFolded(change)
                || change.isRemovedFolder()
                || (change.kind() == Kind.MOVED
                    && change.concern == Concern.WORKSPACE
                    && renamed.contains(change.path)));
    return files;
  }

  private static boolean isFolded(Change change) {
    return change.kind() == Kind.TEMPORARY && change.concern != Concern.CREDENTIAL;
  }

  private static boolean leftATrace(Change change) {
    return change.kind() != Kind.TEMPORARY && change.kind() != Kind.UNCHANGED;
  }

  private static List<String> cells(String label, List<Change> files) {
    ChangedFile file = describe(label, files);
    return List.of(file.change(), file.lines().text(), label + file.notes());
  }

  private static ChangedFile describe(String label, List<Change> files) {
    Change first = files.get(0);
    if (files.size() == 1) {
      String word = first.kind().word();
      return new ChangedFile(first.concern, label, word, lines(files), first.notes(), first.origin);
    }
    String count = Words.count(files.size(), "file");
    return new ChangedFile(
        first.concern,
        label,
        count,
        lines(files),
        Words.census(files, Change::kind, Kind::word),
        null);
  }

  private static LineCounts lines(List<Change> files) {
    return files.stream().map(Change::lines).reduce(LineCounts.NONE, LineCounts::plus);
  }

  private @Nullable String show(@Nullable String path) {
    return path == null ? null : places.show(path);
  }
}
