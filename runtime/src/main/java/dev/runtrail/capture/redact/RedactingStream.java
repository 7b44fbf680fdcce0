package dev.runtrail.capture.redact;

import dev.runtrail.log.ArrayOutput;
import java.io.IOException;
import java.io.OutputStream;
import java.util.regex.Pattern;

/**
 * Redacts a text a block at a time. Blocks start at fixed offsets, so the result cannot depend on
 * how the text was split into writes.
 */
final class RedactingStream extends ArrayOutput {
  /** Each few letters of a streamed text take an event of their own, so far more is held back. */
  static final int EVENTS_HELD = 1 << 20;

  private static final int HELD = Spotter.LONGEST_VALUE + (8 << 10);
  private static final int BLOCK = 256 << 10;

  /** Server-sent events, JSON lines, or the one array in which Gemini streams. */
  private static final Pattern EVENTS =
      Pattern.compile(
          "(?:\u00ef\u00bb\u00bf)?\\s*+(?:(?:data|event|id|retry)?:|\\[\\s*+\\{(?s:.*?)\"candidates\"|\\{[^\\n]*+\\n\\s*+(?<=\\n)\\{)");

  private final Sieve sieve;
  private final OutputStream stored;
  private boolean mayBeEvents;
  private int held = HELD;
  private long written;
  private boolean isClosed;

  RedactingStream(Sieve sieve, boolean mayBeEvents, OutputStream stored) {
    this.sieve = sieve;
    this.mayBeEvents = mayBeEvents;
    this.stored = stored;
  }

  @Override
  public void write(byte[] bytes, int from, int count) throws IOException {
    if (isClosed) {
      throw new IOException("Stream closed");
    }
    for (int at = from; at < from + count; ) {
      int taken = Math.min(from + count - at, room());
      sieve.append(bytes, at, taken);
      at += taken;
      if (room() == 0 && !turnsOutEvents()) {
        release(sieve.end() - held);
      }
    }
  }

  @Override
  public void close() throws IOException {
    if (!isClosed) {
      isClosed = true;
      try (stored) {
        turnsOutEvents();
        release(sieve.end());
      }
    }
  }

  private int room() {
    return (int) (written + Math.max(BLOCK, held) + held - sieve.end());
  }

  /** Asks the first bytes, once: servers are careless with {@code Content-Type}. */
  private boolean turnsOutEvents() {
    boolean isEvents = mayBeEvents && EVENTS.matcher(sieve.start(HELD)).lookingAt();
    mayBeEvents = false;
    if (isEvents) {
      sieve.joinDeltas();
      held = EVENTS_HELD;
    }
    return isEvents;
  }

  private void release(long cut) throws IOException {
    sieve.search(cut);
    sieve.write(written, cut, stored);
    written = cut;
  }
}
