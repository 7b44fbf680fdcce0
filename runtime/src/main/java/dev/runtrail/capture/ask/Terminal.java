package dev.runtrail.capture.ask;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.runtrail.capture.file.DiskPaths;
import dev.runtrail.capture.file.Posix;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;

/**
 * The controlling terminal, in whatever mode the host keeps it. No call blocks, so no read is left
 * behind to take the host's input. Each throws in the background, where it would stop the host.
 */
final class Terminal implements AutoCloseable {
  static final int NOTHING = -1;

  private static final int READ_WRITE_NONBLOCK_CLOEXEC = 0x80802;

  private final int descriptor;
  private final FileInputStream in;
  private final FileOutputStream out;

  Terminal() throws IOException {
    descriptor = Posix.open(DiskPaths.of("/dev/tty"), READ_WRITE_NONBLOCK_CLOEXEC);
    in = Posix.borrow(descriptor);
    out = new FileOutputStream(in.getFD());
  }

  /** One byte at a time, since what follows an answer is the host's. */
  int read() throws IOException {
    requireForeground();
    try {
      return in.read();
    } catch (IOException wouldBlock) {
      return NOTHING;
    }
  }

  /** False if the terminal is busy or its output is held. */
  boolean write(String text) throws IOException {
    requireForeground();
    try {
      out.write(text.replace("\n", "\r\n").getBytes(UTF_8));
      return true;
    } catch (IOException wouldBlock) {
      return false;
    }
  }

  void requireForeground() throws IOException {
    if (!ProcessStatus.own().isInForeground()) {
      throw new IOException("the host is in the background");
    }
  }

  @Override
  public void close() {
    Posix.close(descriptor);
  }
}
