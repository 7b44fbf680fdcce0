package dev.runtrail.verify;

import dev.runtrail.log.ArrayInput;
import dev.runtrail.log.Hasher;
import java.io.IOException;
import java.io.InputStream;

/** A text as one stream for each line that is not blank, so that a line can have any length. */
final class HashedLines extends ArrayInput {
  private final InputStream in;
  private final byte[] buffer = new byte[1 << 16];
  private int start;
  private int end;
  private Hasher hasher = Hasher.plain();
  private long number = 1;
  private boolean afterReturn;
  private boolean wasReadToItsEnd;

  HashedLines(InputStream file) throws IOException {
    in = SavedText.asUtf8(file);
  }

  /** Moves to the next line, once the last has been {@linkplain #finish finished}. */
  boolean next() throws IOException {
    wasReadToItsEnd = false;
    for (; hasMore() && Window.isSpace(buffer[start]); start++) {
      byte b = buffer[start];
      if (Window.isLineEnd(b)) {
        number += b == '\r' || !afterReturn ? 1 : 0;
        hasher = hasher.bytes() == 0 ? hasher : Hasher.plain();
      } else {
        hasher.update(buffer, start, 1);
      }
      afterReturn = b == '\r';
    }
    afterReturn = false;
    return hasMore();
  }

  /** Skips the rest of the line, and gives the hash of all of it. */
  String finish() throws IOException {
    while (isInLine()) {
      advance(buffer.length);
    }
    String hash = hasher.finish();
    hasher = Hasher.plain();
    return hash;
  }

  /** As an editor counts. */
  long number() {
    return number;
  }

  /** Whether the reader asked for more than the line has. */
  boolean wasReadToItsEnd() {
    return wasReadToItsEnd;
  }

  @Override
  public int read(byte[] into, int offset, int most) throws IOException {
    if (!isInLine()) {
      wasReadToItsEnd = true;
      return -1;
    }
    int length = advance(most);
    System.arraycopy(buffer, start - length, into, offset, length);
    return length;
  }

  private int advance(int most) {
    int from = start;
    int limit = from + Math.min(most, end - from);
    int to = from;
    while (to < limit && !Window.isLineEnd(buffer[to])) {
      to++;
    }
    hasher.update(buffer, from, to - from);
    start = to;
    return to - from;
  }

  private boolean isInLine() throws IOException {
    return hasMore() && !Window.isLineEnd(buffer[start]);
  }

  private boolean hasMore() throws IOException {
    if (start == end) {
      start = 0;
      end = Math.max(in.read(buffer), 0);
    }
    return start < end;
  }
}
