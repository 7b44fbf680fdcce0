package dev.runtrail.cli;

import dev.runtrail.verify.Relay;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;

/** Buffers a stream, and writes a long output on another thread while the rest is made. */
final class WriteBehind extends OutputStream {
  private static final int BLOCK = 1 << 16;

  private final OutputStream out;
  private final Relay<byte[]> blocks = new Relay<>(this::writeOut, block -> block.length);
  private final byte[] buffer = new byte[BLOCK];
  private int length;

  WriteBehind(OutputStream out) {
    this.out = out;
  }

  @Override
  public void write(int b) throws IOException {
    makeRoom();
    buffer[length++] = (byte) b;
  }

  @Override
  public void write(byte[] bytes, int offset, int count) throws IOException {
    for (int at = offset, end = offset + count; at < end; ) {
      makeRoom();
      int part = Math.min(end - at, BLOCK - length);
      System.arraycopy(bytes, at, buffer, length, part);
      length += part;
      at += part;
    }
  }

  @Override
  public void flush() throws IOException {
    passOn();
    try {
      blocks.finish();
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
    out.flush();
  }

  private void makeRoom() throws IOException {
    if (length == BLOCK) {
      passOn();
    }
  }

  private void passOn() throws IOException {
    try {
      if (length > 0) {
        blocks.accept(Arrays.copyOf(buffer, length));
        length = 0;
      }
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  private void writeOut(byte[] block) {
    try {
      out.write(block);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
