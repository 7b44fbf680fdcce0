package dev.runtrail.capture.http;

import dev.runtrail.capture.GapReason;
import dev.runtrail.capture.Recorder;
import dev.runtrail.capture.carry.RequestSearch;
import dev.runtrail.log.Act;
import dev.runtrail.log.Carried;
import dev.runtrail.provider.ByteSink;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The search for files in one request. If it fails, the rest of the record is kept. */
final class Carrying implements ByteSink {
  private final Recorder recorder;
  private @Nullable RequestSearch search;
  private @Nullable List<Carried> found;

  Carrying(
      Recorder recorder,
      String methodAndOrigin,
      Target target,
      Headers headers,
      boolean isToModel) {
    this.recorder = recorder;
    try {
      RequestSearch begun = recorder.contents().search();
      if (isToModel) {
        Credentials.presented(target, headers).forEach(begun::credential);
      }
      begun.headLine(methodAndOrigin + target.path() + "?" + target.query());
      headers.values().forEach(begun::headLine);
      headers.names().forEach(begun::headLine);
      search = begun;
    } catch (RuntimeException | LinkageError e) {
      recorder.failed("searching a request", e);
    }
  }

  @Override
  public void accept(byte[] bytes, int from, int to) {
    if (search != null) {
      search.accept(bytes, from, to);
    }
  }

  /** No more bytes may follow. */
  List<Carried> all() {
    if (found == null) {
      found = search == null ? List.of() : search.finish();
    }
    return found;
  }

  boolean mayMissRestricted() {
    return recorder.guard().judges(Act.Kind.SEND)
        && (search == null || recorder.contents().mayMissRestricted());
  }

  List<Carried> finish() {
    if (recorder.contents().forgotSome()) {
      recorder.gap(GapReason.LIMIT_REACHED, "too much was read for carries to know every file");
    }
    List<Carried> all = all();
    List<Carried> fitting = Carried.thatFit(all);
    if (fitting.size() < all.size()) {
      recorder.gap(GapReason.LIMIT_REACHED, "a request carries more files than are listed");
    }
    return fitting;
  }
}
