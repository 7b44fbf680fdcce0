package dev.runtrail.capture.redact;

import dev.runtrail.log.ArrayOutput;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Hands a body to {@link Frames} for as long as it consists of frames, and the rest to another
 * stream.
 */
final class FramedStream extends ArrayOutput {
  private final Supplier<Frames> newFrames;
  private final OutputStream rest;
  private final ByteArrayOutputStream frame = new ByteArrayOutputStream();
  private @Nullable Frames frames;
  private int wanted = Frames.PRELUDE;

  FramedStream(Supplier<Frames> newFrames, OutputStream rest) {
    this.newFrames = newFrames;
    this.rest = rest;
  }

  @Override
  public void write(byte[] bytes, int from, int count) throws IOException {
    int at = from;
    while (wanted > 0 && at < from + count) {
      int taken = Math.min(from + count - at, wanted - frame.size());
      frame.write(bytes, at, taken);
      at += taken;
      if (frame.size() == wanted) {
        advance();
      }
    }
    rest.write(bytes, at, from + count - at);
  }

  @Override
  public void close() throws IOException {
    try (rest) {
      endFrames();
    }
  }

  private void advance() throws IOException {
    if (wanted == Frames.PRELUDE) {
      wanted = Frames.length(frame.toByteArray());
      if (wanted < 0) {
        endFrames();
      }
    } else {
      frames = frames == null ? newFrames.get() : frames;
      frames.add(frame.toByteArray());
      frame.reset();
      wanted = Frames.PRELUDE;
    }
  }

  private void endFrames() throws IOException {
    wanted = -1;
    if (frames != null) {
      frames.release(0);
    }
    frame.writeTo(rest);
    frame.reset();
  }
}
