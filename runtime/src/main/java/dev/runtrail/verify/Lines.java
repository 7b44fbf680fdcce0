package dev.runtrail.verify;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The lines of a log that are not blank, without a leading BOM or the white space around them. */
final class Lines {
  static final int LONGEST_MIB = 1;
  static final int LONGEST = LONGEST_MIB << 20;

  private static final int CHUNK = 1 << 16;
  private static final byte[] BOM = {(byte) 0xef, (byte) 0xbb, (byte) 0xbf};

  private final InputStream in;
  private byte[] buffer = new byte[CHUNK];
  private int start;
  private int end;
  private long number;
  private boolean exhausted;

  /** The rest of such a line is never read, so nothing after it is either. */
  static final class TooLongException extends Exception {}

  Lines(InputStream in) throws IOException {
    this.in = in;
    end = in.readNBytes(buffer, 0, BOM.length);
    start = Arrays.equals(buffer, 0, end, BOM, 0, BOM.length) ? end : 0;
  }

  byte @Nullable [] next() throws IOException, TooLongException {
    while (!exhausted) {
      number++;
      int length = lineLength();
      int from = start;
      int to = start + length;
      start = to + 1;
      while (from < to && isSpace(buffer[from])) {
        from++;
      }
      while (from < to && isSpace(buffer[to - 1])) {
        to--;
      }
      if (from < to) {
        return Arrays.copyOfRange(buffer, from, to);
      }
    }
    return null;
  }

  /** The latest line's number, as an editor counts. */
  long number() {
    return number;
  }

  /** Whether the file ended before the latest line did. */
  boolean unterminated() {
    return exhausted;
  }

  private int lineLength() throws IOException, TooLongException {
    int length = 0;
    do {
      length = newlineFrom(start + length) - start;
      if (length > LONGEST) {
        exhausted = true;
        throw new TooLongException();
      }
    } while (start + length == end && fill());
    return length;
  }

  private int newlineFrom(int from) {
    for (int i = from; i < end; i++) {
      if (buffer[i] == '\n') {
        return i;
      }
    }
    return end;
  }

  private boolean fill() throws IOException {
    if (start > 0) {
      System.arraycopy(buffer, start, buffer, 0, end - start);
      end -= start;
      start = 0;
    } else if (end == buffer.length) {
      buffer = Arrays.copyOf(buffer, 2 * end);
    }
    int read = in.read(buffer, end, buffer.length - end);
    exhausted = read < 0;
    end += Math.max(read, 0);
    return !exhausted;
  }

  private static boolean isSpace(byte b) {
    return b == ' ' || b == '\t' || b == '\r';
  }
}
