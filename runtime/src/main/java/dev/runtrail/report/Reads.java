package dev.runtrail.report;

import dev.runtrail.log.FileRead;
import java.util.List;
import java.util.function.UnaryOperator;

/** Files that were opened for reading. */
final class Reads {
  private final FileTable<Touched> table;

  Reads(Places places, Room room) {
    table = new FileTable<>(places, room, Touched::new);
  }

  void add(FileRead read) {
    table.touch(read.file(), read.sha256());
  }

  String summary(UnaryOperator<String> quote) {
    List<Touched> own =
        table.files().stream().filter(file -> file.concern != Concern.RUNTIME).toList();
    int runtime = table.files().size() - own.size();
    return table.list(own).summary(quote)
        + Words.labelled("; also ", Words.ifAny(runtime, "of the runtime"));
  }

  List<List<String>> rows() {
    return table.all().rows(Reads::cells);
  }

  private static List<String> cells(String label, List<Touched> files) {
    return List.of(
        files.get(0).concern == Concern.RUNTIME
            ? Words.count(files.size(), "file") + " of the JDK and the class path"
            : label + Touched.notes(files));
  }
}
