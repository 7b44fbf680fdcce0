package dev.runtrail.provider;

/** Finds the quote that closes a JSON string, which may come in pieces. */
final class StringEnd {
  private boolean escaped;

  /** The quote's index, or {@code to} if the string goes on. The piece must not be empty. */
  int find(byte[] bytes, int from, int to) {
    int start = escaped ? from + 1 : from;
    for (int at = start; ; at++) {
      while (at < to && bytes[at] != '"') {
        at++;
      }
      escaped = false;
      for (int before = at - 1; before >= start && bytes[before] == '\\'; before--) {
        escaped = !escaped;
      }
      if (at == to || !escaped) {
        return at;
      }
    }
  }
}
