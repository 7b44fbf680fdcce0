package dev.runtrail.log;

import java.io.IOException;
import java.io.InputStream;

/** A stream whose every read is one into an array. */
public abstract class ArrayInput extends InputStream {
  @Override
  public final int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
  }

  @Override
  public abstract int read(byte[] into, int offset, int most) throws IOException;
}
