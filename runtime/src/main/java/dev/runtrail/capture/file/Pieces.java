package dev.runtrail.capture.file;

import java.io.ByteArrayOutputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Reads a regular file through a descriptor at its start, and rewinds it. */
final class Pieces {
  interface Reader {
    /** Returns whether the next piece is wanted. The array is reused. */
    boolean accept(byte[] piece, int length);
  }

  private static final int PIECE = 64 << 10;

  /** One for all threads: a buffer each would fill the heap under virtual threads. */
  private final AtomicReference<byte @Nullable []> spare = new AtomicReference<>();

  byte[] all(int descriptor, int size) throws IOException {
    ByteArrayOutputStream all = new ByteArrayOutputStream(size);
    read(
        descriptor,
        size,
        (piece, length) -> {
          all.write(piece, 0, length);
          return true;
        });
    return all.toByteArray();
  }

  /** Goes no further than the stated size, so a file that only claims to be regular is safe. */
  void read(int descriptor, int size, Reader reader) throws IOException {
    byte[] taken = spare.getAndSet(null);
    byte[] piece = taken == null ? new byte[PIECE] : taken;
    FileInputStream in = Posix.borrow(descriptor);
    int position = 0;
    try {
      for (boolean wanted = true; wanted && position < size; ) {
        int count = in.read(piece, 0, Math.min(PIECE, size - position));
        position += Math.max(count, 0);
        wanted = count > 0 && reader.accept(piece, count);
      }
    } finally {
      var unused = in.skip(-position);
    }
    spare.set(piece);
  }
}
