package dev.runtrail.capture.process;

/** A position in a script. Reading past the end is harmless, since scripts can be malformed. */
final class Cursor {
  private final String text;
  private int position;

  Cursor(String text) {
    this.text = text;
  }

  boolean hasNext() {
    return position < text.length();
  }

  char peek() {
    return hasNext() ? text.charAt(position) : ShellWord.UNKNOWN;
  }

  char next() {
    return text.charAt(position++);
  }

  int position() {
    return position;
  }

  /** The text from an earlier position up to this one. */
  String since(int start) {
    return text.substring(start, position);
  }

  boolean take(String expected) {
    boolean there = text.startsWith(expected, position);
    position += there ? expected.length() : 0;
    return there;
  }

  void skip(String characters) {
    while (hasNext() && characters.indexOf(peek()) >= 0) {
      position++;
    }
  }

  void skipUntil(char end) {
    while (hasNext() && peek() != end) {
      position++;
    }
  }

  void skipRest() {
    position = text.length();
  }

  /** Passes the next {@code end} and returns what came before it. */
  String through(char end, boolean escapable) {
    int start = position;
    while (hasNext()) {
      char c = next();
      if (c == end) {
        return text.substring(start, position - 1);
      } else if (c == '\\' && escapable && hasNext()) {
        position++;
      }
    }
    return since(start);
  }

  /** Passes the bracket that closes {@code depth} open ones and returns all that it passed. */
  String balanced(char open, char close, int depth) {
    int start = position;
    while (hasNext() && depth > 0) {
      char c = next();
      depth += c == open ? 1 : c == close ? -1 : 0;
    }
    return since(start);
  }
}
