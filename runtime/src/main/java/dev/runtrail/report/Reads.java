package dev.runtrail.report;

import dev.runtrail.log.FileRead;
import java.util.List;

/** Files that were opened for reading. */
final class Reads {
  private final FileTable<Touched> table;

  Reads(Places places, Room room) {
    table = new FileTable<>(places, room, Touched::new);
  }

  void add(FileRead read) {
    table.touch(read.file(), read.sha256());
  }

  String summary() {
    List<Touched> own =
        table.files().stream().filter(file -> file.concern != Concern.RUNTIME).toList();
    int runtime = table.files().size() - own.size();
    return table.summary(own)
        + Words.aside(Words.labelled("and ", Words.ifAny(runtime, "of the runtime")));
  }

  List<List<String>> rows() {
    return table.rows(table.files(), (label, files) -> List.of(label + Touched.notes(files)));
  }
}
