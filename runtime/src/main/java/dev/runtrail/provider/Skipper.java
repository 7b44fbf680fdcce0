package dev.runtrail.provider;

/** Finds the end of an object or array without parsing it. */
final class Skipper {
  private final StringEnd stringEnd = new StringEnd();
  private long depth = 1;
  private boolean inString;

  /** The index of the closing bracket, or {@code to}. The opening one has passed already. */
  int skip(byte[] bytes, int from, int to) {
    for (int at = from; at < to; at++) {
      byte b = bytes[at];
      if (inString) {
        at = stringEnd.find(bytes, at, to);
        inString = at == to;
      } else if (b == '"') {
        inString = true;
      } else if (b == '{' || b == '[') {
        depth++;
      } else if ((b == '}' || b == ']') && --depth == 0) {
        return at;
      }
    }
    return to;
  }
}
