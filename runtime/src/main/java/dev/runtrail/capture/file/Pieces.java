package dev.runtrail.capture.file;

import java.io.ByteArrayOutputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Passes over a regular file, through a descriptor at its start. A file of one piece is read once,
 * however many passes there are.
 */
final class Pieces implements AutoCloseable {
  interface Reader {
    /** Returns whether the next piece is wanted. The array is reused, and must not be changed. */
    boolean accept(byte[] piece, int length);
  }

  /** Every piece but the last has this length. */
  static final int PIECE = 64 << 10;

  /** A buffer for each thread would fill the heap under virtual threads. */
  private static final int MOST_SPARES = 4;

  private static final Deque<byte[]> SPARES = new ArrayDeque<>();

  final int descriptor;
  final int size;

  private final FileInputStream in;
  private final boolean rewinds;
  private final byte[] piece;
  private int position;

  /** If it {@code rewinds}, closing this leaves the descriptor at its start again. */
  Pieces(int descriptor, int size, boolean rewinds) {
    this.descriptor = descriptor;
    this.in = Posix.borrow(descriptor);
    this.size = size;
    this.rewinds = rewinds;
    byte[] spare;
    synchronized (SPARES) {
      spare = SPARES.poll();
    }
    this.piece = spare == null ? new byte[PIECE] : spare;
  }

  byte[] start(int most) throws IOException {
    ByteArrayOutputStream start = new ByteArrayOutputStream(Math.min(size, most));
    read(
        (bytes, length) -> {
          start.write(bytes, 0, Math.min(length, most - start.size()));
          return start.size() < most;
        });
    return start.toByteArray();
  }

  /** Goes no further than the stated size, so a file that only claims to be regular is safe. */
  void read(Reader reader) throws IOException {
    if (position > 0 && size <= PIECE) {
      reader.accept(piece, position);
      return;
    }
    rewind();
    for (boolean wanted = true; wanted && position < size; ) {
      int count = fill(Math.min(PIECE, size - position));
      wanted = count > 0 && reader.accept(piece, count) && count == PIECE;
    }
  }

  @Override
  public void close() throws IOException {
    if (rewinds) {
      rewind();
    }
    synchronized (SPARES) {
      if (SPARES.size() < MOST_SPARES) {
        SPARES.push(piece);
      }
    }
  }

  private int fill(int length) throws IOException {
    int filled = 0;
    for (int count; filled < length && (count = in.read(piece, filled, length - filled)) > 0; ) {
      filled += count;
      position += count;
    }
    return filled;
  }

  private void rewind() throws IOException {
    if (position > 0) {
      var unused = in.skip(-position);
      position = 0;
    }
  }
}
