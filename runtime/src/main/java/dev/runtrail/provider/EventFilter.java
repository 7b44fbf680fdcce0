package dev.runtrail.provider;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.function.Function;

/**
 * Keeps short events from the scanner unless their text is wanted. Nearly every event holds only a
 * word of the answer, and parsing it costs far more than searching it. The first may be the whole
 * body, so it is always parsed.
 */
final class EventFilter implements Events {
  private static final int LONGEST_HELD = 1024;

  private final JsonScanner scanner;
  private final Function<String, Interest> interest;
  private final byte[] held = new byte[LONGEST_HELD];
  private int length;
  private boolean released;
  private boolean isFirst = true;
  private String latest = "";

  EventFilter(JsonScanner scanner, Function<String, Interest> interest) {
    this.scanner = scanner;
    this.interest = interest;
  }

  @Override
  public void accept(byte[] bytes, int from, int to) {
    if (!released && to - from <= LONGEST_HELD - length) {
      System.arraycopy(bytes, from, held, length, to - from);
      length += to - from;
    } else {
      release();
      scanner.accept(bytes, from, to);
    }
  }

  @Override
  public void endEvent() {
    if (length > 0) {
      String event = new String(held, 0, length, ISO_8859_1);
      Interest wanted = interest.apply(event);
      switch (isFirst ? Interest.NOW : wanted) {
        case NOW -> release();
        case IF_LATEST -> latest = event;
        case NONE -> {}
      }
    }
    scanner.endDocument();
    isFirst &= length == 0 && !released;
    length = 0;
    released = false;
  }

  /** An event that is still open may be cut short, so it does not displace the one before it. */
  void endBody() {
    parseLatest();
    endEvent();
    parseLatest();
  }

  private void parseLatest() {
    if (!latest.isEmpty()) {
      scanner.accept(latest.getBytes(ISO_8859_1), 0, latest.length());
      scanner.endDocument();
      latest = "";
    }
  }

  private void release() {
    parseLatest();
    scanner.accept(held, 0, length);
    length = 0;
    released = true;
  }
}
