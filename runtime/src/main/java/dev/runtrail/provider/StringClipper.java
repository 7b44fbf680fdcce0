package dev.runtrail.provider;

/**
 * Passes JSON on with each long string cut short, between two characters. Jackson's non-blocking
 * parser collects every string, wanted or not, and a prompt can hold megabytes in one.
 */
final class StringClipper implements ByteSink {
  /** In bytes of JSON. The character that crosses it is kept whole. */
  static final int LONGEST = 256;

  private static final int AFTER_BACKSLASH = -1;
  private static final int HEX_DIGITS = 4;

  private final ByteSink next;
  private boolean inString;
  private boolean dropping;
  private int length;

  /** {@link #AFTER_BACKSLASH}, or the number of hex digits still to come. */
  private int escape;

  StringClipper(ByteSink next) {
    this.next = next;
  }

  @Override
  public void accept(byte[] bytes, int from, int to) {
    int at = from;
    while (at < to) {
      if (dropping) {
        at = drop(bytes, at, to);
      } else {
        int end = keep(bytes, at, to);
        next.accept(bytes, at, end);
        at = end;
      }
    }
  }

  private int keep(byte[] bytes, int from, int to) {
    for (int at = from; at < to; at++) {
      byte b = bytes[at];
      if (!inString) {
        inString = b == '"';
        length = 0;
      } else if (escape != 0) {
        length++;
        escape = escape > 0 ? escape - 1 : b == 'u' ? HEX_DIGITS : 0;
      } else if (b == '"') {
        inString = false;
      } else if (length++ >= LONGEST && !continuesCharacter(b)) {
        dropping = true;
        return at;
      } else if (b == '\\') {
        escape = AFTER_BACKSLASH;
      }
    }
    return to;
  }

  /** Stops at the closing quote. */
  private int drop(byte[] bytes, int from, int to) {
    int at = escape == 0 ? from : from + 1;
    while (at < to && bytes[at] != '"') {
      at += bytes[at] == '\\' ? 2 : 1;
    }
    escape = at > to ? AFTER_BACKSLASH : 0;
    dropping = at >= to;
    return Math.min(at, to);
  }

  private static boolean continuesCharacter(byte b) {
    return (b & 0xc0) == 0x80;
  }
}
