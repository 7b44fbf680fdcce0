package dev.runtrail.verify;

import dev.runtrail.log.Scan;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/** The unread part of a log, of which one record's length can be looked at. */
final class Window {
  static final int LONGEST_MIB = 1;
  static final int LONGEST = LONGEST_MIB << 20;
  static final int END = -1;

  private static final int CHUNK = 1 << 16;

  private final InputStream in;
  private byte[] buffer = new byte[CHUNK];
  private int start;
  private int end;
  private long line = 1;
  private boolean afterReturn;
  private boolean exhausted;

  /** The rest of such a record is never read, so nothing after it is either. */
  static final class TooLongException extends IOException {}

  Window(InputStream in) {
    this.in = in;
  }

  static boolean isLineEnd(int b) {
    return b == '\n' || b == '\r';
  }

  static boolean isSpace(int b) {
    return b == ' ' || b == '\t' || isLineEnd(b);
  }

  /** The number of the line at which the window starts, as an editor counts. */
  long line() {
    return line;
  }

  /** A byte, or {@link #END}. */
  int at(int offset) throws IOException {
    if (offset > LONGEST) {
      exhausted = true;
      start = end;
      throw new TooLongException();
    }
    while (start + offset >= end) {
      if (!fill()) {
        return END;
      }
    }
    return buffer[start + offset] & 0xff;
  }

  /** Where the line that holds this offset ends. */
  int lineEnd(int from) throws IOException {
    int offset = from;
    for (int b; (b = at(offset)) != END && !isLineEnd(b); ) {
      offset = Scan.control(buffer, start + offset + 1, end) - start;
    }
    return offset;
  }

  /** The first bytes, less the white space that ends them. */
  byte[] text(int length) {
    int to = start + length;
    while (to > start && isSpace(buffer[to - 1])) {
      to--;
    }
    return Arrays.copyOfRange(buffer, start, to);
  }

  void skip(int length) {
    for (int to = start + length; start < to; start++) {
      byte b = buffer[start];
      line += b == '\r' || (b == '\n' && !afterReturn) ? 1 : 0;
      afterReturn = b == '\r';
    }
  }

  /** Quicker, for bytes that hold no line end. */
  void skipInLine(int length) {
    start += length;
    afterReturn = false;
  }

  /** Returns what follows it. */
  int skipSpace() throws IOException {
    while (isSpace(at(0))) {
      skip(1);
    }
    return at(0);
  }

  private boolean fill() throws IOException {
    if (exhausted) {
      return false;
    } else if (start > 0) {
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
}
