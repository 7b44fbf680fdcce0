package dev.runtrail.provider;

/** Takes the JSON out of server-sent events. */
final class EventStream implements ByteSink {
  private static final String DATA = "data:";

  private enum State {
    FIELD_NAME,
    BEFORE_VALUE,
    DATA,
    IGNORED_LINE
  }

  private final Events events;
  private State state = State.FIELD_NAME;
  private int matched;
  private boolean inValue;
  private boolean afterCarriageReturn;

  EventStream(Events events) {
    this.events = events;
  }

  @Override
  public void accept(byte[] bytes, int from, int to) {
    int at = from;
    while (at < to) {
      byte b = bytes[at];
      if (isLineEnd(b)) {
        endLine(b);
        at++;
      } else {
        afterCarriageReturn = false;
        at = advance(bytes, at, to);
      }
    }
  }

  private int advance(byte[] bytes, int at, int to) {
    byte b = bytes[at];
    switch (state) {
      case FIELD_NAME -> {
        if (b != DATA.charAt(matched)) {
          state = State.IGNORED_LINE;
        } else if (++matched == DATA.length()) {
          state = inValue ? State.DATA : State.BEFORE_VALUE;
        }
        return at + 1;
      }
      case BEFORE_VALUE -> {
        if (b == ' ') {
          return at + 1;
        }
        inValue = b == '{' || b == '[';
        state = inValue ? State.DATA : State.IGNORED_LINE;
        return at;
      }
      default -> {
        int end = lineEnd(bytes, at, to);
        if (state == State.DATA) {
          events.accept(bytes, at, end);
        }
        return end;
      }
    }
  }

  private void endLine(byte b) {
    boolean isBlank = state == State.FIELD_NAME && matched == 0;
    if (isBlank && !(b == '\n' && afterCarriageReturn)) {
      events.endEvent();
      inValue = false;
    }
    afterCarriageReturn = b == '\r';
    state = State.FIELD_NAME;
    matched = 0;
  }

  private static int lineEnd(byte[] bytes, int from, int to) {
    int end = from;
    while (end < to && !isLineEnd(bytes[end])) {
      end++;
    }
    return end;
  }

  private static boolean isLineEnd(byte b) {
    return b == '\n' || b == '\r';
  }
}
