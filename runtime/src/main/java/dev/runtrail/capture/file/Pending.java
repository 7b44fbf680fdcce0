package dev.runtrail.capture.file;

import dev.runtrail.capture.Operation;
import dev.runtrail.capture.Recorder;
import dev.runtrail.log.FileDelete;
import dev.runtrail.log.FileWrite;
import java.io.IOException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A write or delete that has its {@code begin}. */
record Pending(Operation operation, String op, Change change) {
  static Pending write(Recorder recorder, Place place, Snapshot before) throws IOException {
    return begin(recorder, FileWrite.TYPE, place, before);
  }

  static Pending delete(Recorder recorder, Place place, Snapshot before) throws IOException {
    return begin(recorder, FileDelete.TYPE, place, before);
  }

  private static Pending begin(Recorder recorder, String op, Place place, Snapshot before)
      throws IOException {
    return new Pending(recorder.begin(place.begin(op, before)), op, new Change(place, before));
  }

  Place place() {
    return change.place();
  }

  void written(Supplier<Snapshot> after, boolean stillOpen) {
    operation.finish(seq -> change.written(seq, after.get(), stillOpen));
  }

  void named(Supplier<Snapshot> after, @Nullable String movedFrom, @Nullable String linkTo) {
    operation.finish(seq -> change.named(seq, after.get(), movedFrom, linkTo));
  }

  void deleted(@Nullable String movedTo) {
    operation.finish(seq -> change.deleted(seq, movedTo));
  }

  void failed(@Nullable Throwable failure) {
    operation.finish(seq -> place().error(seq, op, failure));
  }
}
