package dev.runtrail.capture.http;

/** How far a response's body has come. */
final class Download {
  private static final long UNKNOWN_LENGTH = Long.MAX_VALUE;

  private long declared = UNKNOWN_LENGTH;
  private long received;

  /** When the last piece came. */
  long lastNanos;

  /** Whether a read has timed out since then. */
  boolean timedOut;

  void begin(boolean isHeadRequest, int status, Headers headers) {
    boolean hasNoBody = isHeadRequest || status == 101 || status == 204 || status == 304;
    declared = hasNoBody ? 0 : declaredLength(headers);
  }

  void add(int bytes) {
    timedOut = false;
    lastNanos = System.nanoTime();
    received += bytes;
  }

  /** No more bytes will come, which completes a body of no declared length. */
  void end() {
    declared = declared == UNKNOWN_LENGTH ? received : declared;
  }

  boolean isWhole() {
    return received >= declared;
  }

  private static long declaredLength(Headers headers) {
    String length = headers.value("Content-Length");
    if (length == null || headers.value("Transfer-Encoding") != null) {
      return UNKNOWN_LENGTH;
    }
    try {
      long declared = Long.parseLong(length.strip());
      return declared < 0 ? UNKNOWN_LENGTH : declared;
    } catch (NumberFormatException e) {
      return UNKNOWN_LENGTH;
    }
  }
}
