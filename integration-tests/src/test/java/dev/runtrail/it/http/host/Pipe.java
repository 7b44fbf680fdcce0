package dev.runtrail.it.http.host;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;

/** An async client's response body as a stream. When full, it holds the client's thread up. */
final class Pipe extends InputStream {
  private static final ByteBuffer END = ByteBuffer.allocate(0);
  private static final ByteBuffer FAILURE = ByteBuffer.allocate(0);

  private final BlockingQueue<ByteBuffer> pieces = new ArrayBlockingQueue<>(64);
  private ByteBuffer current = ByteBuffer.allocate(0);
  volatile Runnable onClose = () -> {};

  void add(ByteBuffer piece) throws IOException {
    put(ByteBuffer.allocate(piece.remaining()).put(piece).flip());
  }

  void end() throws IOException {
    put(END);
  }

  void fail() {
    pieces.offer(FAILURE);
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
  }

  @Override
  @SuppressWarnings("ReferenceEquality")
  public int read(byte[] bytes, int offset, int length) throws IOException {
    while (length > 0 && !current.hasRemaining()) {
      if (current == END) {
        return -1;
      } else if (current == FAILURE) {
        throw new IOException("the body failed");
      }
      try {
        current = pieces.take();
      } catch (InterruptedException e) {
        throw new InterruptedIOException();
      }
    }
    int count = Math.min(length, current.remaining());
    current.get(bytes, offset, count);
    return count;
  }

  @Override
  public void close() {
    onClose.run();
  }

  private void put(ByteBuffer piece) throws IOException {
    try {
      pieces.put(piece);
    } catch (InterruptedException e) {
      throw new InterruptedIOException();
    }
  }
}
