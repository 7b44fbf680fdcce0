package dev.runtrail.capture.http;

import dev.runtrail.provider.ByteSink;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
import org.jspecify.annotations.Nullable;

/** Inflates a gzip or deflate body as its pieces arrive. */
final class Decompressor {
  /** Thrown where going on would cost far more than receiving the body does. */
  static final class BombException extends Exception {}

  private static final long FREE_BYTES = 64L << 20;
  private static final int LARGEST_RATIO = 100;
  private static final int GZIP_TRAILER_BYTES = 8;

  private final ByteSink next;
  private final byte[] inflated = new byte[8192];

  /** Null for deflate. */
  private @Nullable GzipHeader header;

  private @Nullable Inflater inflater;
  private int trailerLeft;
  private long allowance = FREE_BYTES;

  Decompressor(boolean isGzip, ByteSink next) {
    this.header = isGzip ? new GzipHeader() : null;
    this.next = next;
  }

  void accept(byte[] bytes, int from, int to) throws DataFormatException, BombException {
    allowance += (long) LARGEST_RATIO * (to - from);
    int at = from;
    while (at < to) {
      if (trailerLeft > 0) {
        trailerLeft--;
        at++;
      } else if (header != null && !header.isComplete()) {
        header.accept(bytes[at++]);
      } else {
        at = inflate(bytes, at, to);
      }
    }
  }

  void close() {
    if (inflater != null) {
      inflater.end();
    }
  }

  private int inflate(byte[] bytes, int from, int to) throws DataFormatException, BombException {
    if (inflater == null) {
      // "deflate" means zlib, whose first byte ends in 8, but some servers send the raw stream.
      inflater = new Inflater(/* nowrap= */ header != null || (bytes[from] & 0x0f) != 8);
    } else if (inflater.finished()) {
      throw new DataFormatException();
    }
    inflater.setInput(bytes, from, to - from);
    for (int count; (count = inflater.inflate(inflated)) > 0; ) {
      allowance -= count;
      if (allowance < 0) {
        throw new BombException();
      }
      next.accept(inflated, 0, count);
    }
    if (inflater.needsDictionary()) {
      throw new DataFormatException();
    }
    int end = to - inflater.getRemaining();
    if (inflater.finished() && header != null) {
      // Another member may follow.
      inflater.reset();
      header = new GzipHeader();
      trailerLeft = GZIP_TRAILER_BYTES;
    }
    return end;
  }
}
