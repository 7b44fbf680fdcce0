package dev.runtrail.report;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One path, with all the records of one kind about it folded together. */
class Touched {
  /** As it is shown. */
  String path = "";

  @Nullable String realPath;
  Concern concern = Concern.RUNTIME;
  long records;

  String linkNote() {
    return Words.labelled("really ", realPath);
  }

  static String notes(List<? extends Touched> files) {
    Touched first = files.get(0);
    return files.size() > 1
        ? Words.aside(Words.count(files.size(), "file"))
        : Words.aside(first.linkNote(), Words.repeated(first.records, "time"));
  }
}
