package dev.runtrail.provider;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.function.Predicate;

/**
 * Keeps short events from the scanner unless their text is wanted. Nearly every event holds only a
 * word of the answer, and parsing it costs far more than searching it.
 */
final class EventFilter implements ByteSink {
  private static final int LONGEST_HELD = 1024;

  private final JsonScanner scanner;
  private final Predicate<String> wanted;
  private final byte[] held = new byte[LONGEST_HELD];
  private int length;
  private boolean released;

  EventFilter(JsonScanner scanner, Predicate<String> wanted) {
    this.scanner = scanner;
    this.wanted = wanted;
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

  void endEvent() {
    if (length > 0 && wanted.test(new String(held, 0, length, ISO_8859_1))) {
      release();
    }
    scanner.endDocument();
    length = 0;
    released = false;
  }

  private void release() {
    scanner.accept(held, 0, length);
    length = 0;
    released = true;
  }
}
