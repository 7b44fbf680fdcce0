package dev.runtrail.provider;

/**
 * Finds the end of an object or array without parsing it. A tool's arguments can be valid JSON that
 * a parser refuses, such as a number of 2,000 digits, and that must not cost what follows them.
 */
final class Skipper {
  private long depth;
  private boolean inString;
  private boolean escaped;

  /** The opening bracket has just passed. */
  void start() {
    depth = 1;
  }

  boolean isSkipping() {
    return depth > 0;
  }

  /** Stops at the closing bracket. */
  int skip(byte[] bytes, int from, int to) {
    int at = from;
    while (at < to) {
      if (inString) {
        at = skipString(bytes, at, to);
        continue;
      }
      byte b = bytes[at];
      if (opens(b)) {
        depth++;
      } else if ((b == '}' || b == ']') && --depth == 0) {
        break;
      }
      inString = b == '"';
      at++;
    }
    return at;
  }

  static boolean opens(byte b) {
    return b == '{' || b == '[';
  }

  private int skipString(byte[] bytes, int from, int to) {
    int at = escaped ? from + 1 : from;
    while (at < to && bytes[at] != '"') {
      at += bytes[at] == '\\' ? 2 : 1;
    }
    escaped = at > to;
    inString = at >= to;
    return Math.min(at + 1, to);
  }
}
