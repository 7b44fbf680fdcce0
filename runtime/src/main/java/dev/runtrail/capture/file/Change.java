package dev.runtrail.capture.file;

import dev.runtrail.log.FileDelete;
import dev.runtrail.log.FileRead;
import dev.runtrail.log.FileWrite;
import org.jspecify.annotations.Nullable;

/** A place and what it held, from which its records are made. */
record Change(Place place, Snapshot before) {
  FileRead read() {
    return new FileRead(place.ref(), before.hash(), before.bytes(), before.whyUnhashed());
  }

  FileDelete deleted(@Nullable Long beginSeq, @Nullable String movedTo) {
    return new FileDelete(beginSeq, place.ref(), before.hash(), before.whyUnhashed(), movedTo);
  }

  FileWrite written(@Nullable Long beginSeq, Snapshot after, boolean stillOpen) {
    return write(beginSeq, after, stillOpen, null, null);
  }

  FileWrite named(
      @Nullable Long beginSeq,
      Snapshot after,
      @Nullable String movedFrom,
      @Nullable String linkTo) {
    return write(beginSeq, after, false, movedFrom, linkTo);
  }

  private FileWrite write(
      @Nullable Long beginSeq,
      Snapshot after,
      boolean stillOpen,
      @Nullable String movedFrom,
      @Nullable String linkTo) {
    LineCounts lines = LineCounts.between(before, after);
    return new FileWrite(
        beginSeq,
        place.ref(),
        before.hash(),
        after.hash(),
        after.unhashed() != null ? after.whyUnhashed() : before.whyUnhashed(),
        lines == null ? null : lines.added(),
        lines == null ? null : lines.removed(),
        lines != null && lines.approximate(),
        movedFrom,
        linkTo,
        before.fileKey() == null && before.unhashed() == null && place.unhashed() == null,
        stillOpen);
  }
}
