package dev.runtrail.provider;

import java.util.Arrays;
import java.util.Base64;

/** Decodes the event in each {@code {"bytes":"<base64>"}}, a block at a time. */
final class Base64Chunks implements Events {
  /** What comes before the value, without white space. */
  private static final String START = "\"bytes\":\"";

  /** A multiple of four, so that each block can be decoded alone. */
  private static final int BLOCK = 1024;

  private final Events decoded;
  private final byte[] block = new byte[BLOCK];
  private int length;
  private int matched;
  private boolean ended;

  Base64Chunks(Events decoded) {
    this.decoded = decoded;
  }

  @Override
  public void accept(byte[] bytes, int from, int to) {
    for (int at = from; at < to && !ended; at++) {
      byte b = bytes[at];
      if (matched < START.length()) {
        seekStart(b);
      } else if (b == '"') {
        ended = true;
        decodeBlock();
      } else if (b != '\\') { // JSON may escape a slash.
        block[length++] = b;
        if (length == BLOCK) {
          decodeBlock();
        }
      }
    }
  }

  @Override
  public void endEvent() {
    decoded.endEvent();
    length = 0;
    matched = 0;
    ended = false;
  }

  private void seekStart(byte b) {
    if (b == START.charAt(matched)) {
      matched++;
    } else if (b > ' ') {
      matched = b == '"' ? 1 : 0;
    }
  }

  private void decodeBlock() {
    byte[] text = Arrays.copyOf(block, length);
    length = 0;
    byte[] bytes;
    try {
      bytes = Base64.getDecoder().decode(text);
    } catch (IllegalArgumentException e) {
      ended = true;
      return;
    }
    decoded.accept(bytes, 0, bytes.length);
  }
}
