package dev.runtrail.capture.http;

import dev.runtrail.capture.Recorder;
import dev.runtrail.capture.errand.Lane;
import dev.runtrail.provider.ByteSink;
import java.io.ByteArrayOutputStream;
import org.jspecify.annotations.Nullable;

/** Passes a long request on from our own thread, so that it is read while the server thinks. */
final class Deferred implements ByteSink {
  private static final int BATCH = 8 << 10;

  private final Recorder recorder;
  private final ByteSink reader;
  private final ByteArrayOutputStream batch = new ByteArrayOutputStream(0);
  private @Nullable Lane lane;
  private boolean hasFailed;

  Deferred(Recorder recorder, ByteSink reader) {
    this.recorder = recorder;
    this.reader = reader;
  }

  @Override
  public void accept(byte[] bytes, int from, int to) {
    batch.write(bytes, from, to - from);
    if (batch.size() >= BATCH) {
      byte[] piece = takeBatch();
      lane = lane == null ? recorder.errands().newLane() : lane;
      lane.add(piece.length, () -> pass(piece));
    }
  }

  /** Returns whether the reader has taken every byte so far. */
  boolean catchUp() {
    if (lane != null) {
      lane.catchUp();
    }
    if (batch.size() > 0) {
      pass(takeBatch());
    }
    return !hasFailed;
  }

  private byte[] takeBatch() {
    byte[] piece = batch.toByteArray();
    batch.reset();
    return piece;
  }

  private void pass(byte[] piece) {
    try {
      reader.accept(piece, 0, piece.length);
    } catch (RuntimeException | Error e) {
      hasFailed = true;
      recorder.failed("reading a request", e);
    }
  }
}
