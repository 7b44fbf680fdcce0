package dev.runtrail.report;

import dev.runtrail.log.FileRef;
import java.util.List;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Operations on files that failed, or that have no recorded end. */
final class Attempts {
  private static final int MOST_KINDS = 4;

  private final FileTable<Attempt> table;
  private long count;

  private static final class Attempt extends Touched {
    List<String> kinds = List.of();
  }

  Attempts(Places places, Room room) {
    table = new FileTable<>(places, room, Attempt::new);
  }

  void add(String op, FileRef file, @Nullable String hash, @Nullable String error) {
    count++;
    String cause = error == null ? "" : ": " + error.substring(error.lastIndexOf('.') + 1);
    String kind = op.substring(op.indexOf('_') + 1) + cause;
    Attempt attempt = table.touch(file, hash);
    if (!attempt.kinds.contains(kind)) {
      attempt.kinds = merge(List.of(attempt.kinds, List.of(kind.intern())));
    }
  }

  long count() {
    return count;
  }

  List<List<String>> rows() {
    return table.all().rows(Attempts::cells);
  }

  private static List<String> cells(String label, List<Attempt> files) {
    List<String> kinds = merge(files.stream().map(file -> file.kinds).distinct().toList());
    return List.of(String.join(", ", kinds), label + Touched.notes(files));
  }

  private static List<String> merge(List<List<String>> kinds) {
    TreeSet<String> merged = new TreeSet<>();
    kinds.forEach(merged::addAll);
    if (merged.size() > MOST_KINDS) {
      merged.retainAll(merged.stream().limit(MOST_KINDS).toList());
      merged.add("…");
    }
    return List.copyOf(merged);
  }
}
