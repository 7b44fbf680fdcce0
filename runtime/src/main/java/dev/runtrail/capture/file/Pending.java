package dev.runtrail.capture.file;

import dev.runtrail.capture.Operation;
import dev.runtrail.log.Event;
import dev.runtrail.log.FileDelete;
import dev.runtrail.log.FileWrite;
import java.nio.file.Path;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A write or delete that has its {@code begin}. */
record Pending(Operation operation, String op, Change change, OwnChanges own) {
  Place place() {
    return change.place();
  }

  void written(Supplier<Snapshot> after, boolean stillOpen) {
    finish(seq -> change.written(seq, after.get(), stillOpen));
  }

  void named(Supplier<Snapshot> after, @Nullable String movedFrom, @Nullable String linkTo) {
    finish(seq -> change.named(seq, after.get(), movedFrom, linkTo));
  }

  void deleted(@Nullable String movedTo) {
    finish(seq -> change.deleted(seq, movedTo));
  }

  void failed(@Nullable Throwable failure) {
    finish(seq -> place().error(seq, op, failure));
  }

  void finish(Function<@Nullable Long, Event.Finishing> outcome) {
    operation.finish(seq -> told(outcome.apply(seq)));
  }

  private Event.Finishing told(Event.Finishing event) {
    Path path = place().real();
    if (event instanceof FileWrite write) {
      own.written(path, write.afterHash());
    } else if (event instanceof FileDelete) {
      own.deleted(path);
    }
    own.ended(path);
    return event;
  }
}
