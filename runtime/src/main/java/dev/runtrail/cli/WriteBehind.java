package dev.runtrail.cli;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/** Buffers a stream. Of a long output, another thread writes one block while the next is made. */
final class WriteBehind extends OutputStream {
  private static final int SMALL_BLOCK = 1 << 16;

  /** Worth a thread of its own, and still within one region of the heap. */
  private static final int LARGE_BLOCK = 1_000_000;

  private final OutputStream out;
  private byte[] block = new byte[SMALL_BLOCK];
  private int length;
  private long writtenInSmallBlocks;

  /** Gives back its block. */
  private @Nullable FutureTask<byte[]> writing;

  WriteBehind(OutputStream out) {
    this.out = out;
  }

  @Override
  public void write(int b) throws IOException {
    makeRoom();
    block[length++] = (byte) b;
  }

  @Override
  public void write(byte[] bytes, int offset, int count) throws IOException {
    for (int at = offset, end = offset + count; at < end; ) {
      makeRoom();
      int part = Math.min(end - at, block.length - length);
      System.arraycopy(bytes, at, block, length, part);
      length += part;
      at += part;
    }
  }

  @Override
  public void flush() throws IOException {
    if (writing != null) {
      await(writing);
    }
    out.write(block, 0, length);
    length = 0;
    out.flush();
  }

  private void makeRoom() throws IOException {
    if (length == LARGE_BLOCK) {
      byte[] full = block;
      block = writing == null ? new byte[LARGE_BLOCK] : await(writing);
      length = 0;
      writing = new FutureTask<>(() -> written(full));
      new Thread(writing, "output").start();
    } else if (length == block.length) {
      flush();
      writtenInSmallBlocks += SMALL_BLOCK;
      block = writtenInSmallBlocks < LARGE_BLOCK ? block : new byte[LARGE_BLOCK];
    }
  }

  /** In pieces, since a file's stream copies each into memory of that size first. */
  private byte[] written(byte[] full) throws IOException {
    for (int at = 0; at < full.length; at += SMALL_BLOCK) {
      out.write(full, at, Math.min(SMALL_BLOCK, full.length - at));
    }
    return full;
  }

  private static byte[] await(FutureTask<byte[]> write) throws IOException {
    try {
      return write.get();
    } catch (ExecutionException e) {
      throw e.getCause() instanceof IOException failure ? failure : new IOException(e.getCause());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted");
    }
  }
}
