package dev.runtrail.provider;

import org.jspecify.annotations.Nullable;

/**
 * Cuts a response into events. Its first byte tells how: compatible servers are careless with
 * {@code Content-Type}, and any server answers a request for a stream with a plain error.
 */
final class Framing implements ByteSink {
  private final Events events;
  private final Events framePayloads;
  private @Nullable ByteSink chosen;

  Framing(Events events, Events framePayloads) {
    this.events = events;
    this.framePayloads = framePayloads;
  }

  @Override
  public void accept(byte[] bytes, int from, int to) {
    int at = from;
    while (chosen == null && at < to) {
      byte b = bytes[at];
      if (b == 0) {
        chosen = new AwsFrames(framePayloads);
      } else if (b == '{' || b == '[') {
        chosen = new JsonSeries(events);
      } else if (b > ' ') {
        chosen = new EventStream(events);
      } else {
        at++; // White space, or a byte order mark, whose bytes are negative.
      }
    }
    if (chosen != null) {
      chosen.accept(bytes, at, to);
    }
  }
}
