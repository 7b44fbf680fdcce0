package dev.runtrail.provider;

/** Makes an event of each JSON object: one alone, one to a line, or the elements of an array. */
final class JsonSeries implements ByteSink {
  private final Events events;
  private long depth;
  private boolean inString;
  private boolean escaped;
  private byte lastMark;
  private boolean afterLineFeed;

  JsonSeries(Events events) {
    this.events = events;
  }

  @Override
  public void accept(byte[] bytes, int from, int to) {
    int start = from;
    for (int at = from; at < to; at++) {
      if (inString) {
        at = skipString(bytes, at, to);
        continue;
      }
      byte b = bytes[at];
      if (b == '{' && depth > 0 && followsBrokenLine()) {
        endEvent(bytes, start, at);
      }
      if (b == '{' && depth++ == 0) {
        start = at;
      } else if (b == '}' && depth > 0 && --depth == 0) {
        endEvent(bytes, start, at + 1);
      }
      inString = b == '"' && depth > 0;
      afterLineFeed = b == '\n';
      lastMark = b > ' ' ? b : lastMark;
    }
    if (depth > 0) {
      events.accept(bytes, start, to);
    }
  }

  /** Stops at the closing quote, or at a line feed, which no valid string holds. */
  private int skipString(byte[] bytes, int from, int to) {
    boolean isEscaped = escaped;
    int at = from;
    for (; at < to; at++) {
      byte b = bytes[at];
      if (b == '\n' || (b == '"' && !isEscaped)) {
        inString = false;
        isEscaped = false;
        afterLineFeed = b == '\n';
        break;
      }
      isEscaped = b == '\\' && !isEscaped;
    }
    escaped = isEscaped;
    return at;
  }

  /** Whether an object here starts a line and cannot be a value of the one that is open. */
  private boolean followsBrokenLine() {
    return afterLineFeed && lastMark != ':' && lastMark != ',' && lastMark != '[';
  }

  private void endEvent(byte[] bytes, int from, int to) {
    events.accept(bytes, from, to);
    events.endEvent();
    depth = 0;
  }
}
