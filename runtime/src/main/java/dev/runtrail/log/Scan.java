package dev.runtrail.log;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Searches bytes eight at a time. For readers: a host would pay to set up its handle. */
public final class Scan {
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long EACH = 0x0101010101010101L;
  private static final long TOP_BITS = 0x8080808080808080L;

  private Scan() {}

  /** The first quote, backslash, control character or byte past ASCII, or else the end. */
  public static int plainUntil(byte[] bytes, int from) {
    int at = from;
    for (; at <= bytes.length - Long.BYTES; at += Long.BYTES) {
      long word = (long) WORDS.get(bytes, at);
      long found = (word & TOP_BITS) | below(word, ' ') | equal(word, '"') | equal(word, '\\');
      if (found != 0) {
        return at + first(found);
      }
    }
    while (at < bytes.length && bytes[at] >= ' ' && bytes[at] != '"' && bytes[at] != '\\') {
      at++;
    }
    return at;
  }

  /** The first control character, or else {@code to}. */
  public static int control(byte[] bytes, int from, int to) {
    int at = from;
    for (; at <= to - Long.BYTES; at += Long.BYTES) {
      long found = below((long) WORDS.get(bytes, at), ' ');
      if (found != 0) {
        return at + first(found);
      }
    }
    while (at < to && (bytes[at] & 0xff) >= ' ') {
      at++;
    }
    return at;
  }

  /** The first byte that is not printable ASCII, or else {@code to}. */
  static int printableUntil(byte[] bytes, int from, int to) {
    int at = from;
    for (; at <= to - Long.BYTES; at += Long.BYTES) {
      long word = (long) WORDS.get(bytes, at);
      long found = (word & TOP_BITS) | below(word, ' ') | equal(word, '~' + 1);
      if (found != 0) {
        return at + first(found);
      }
    }
    while (at < to && bytes[at] >= ' ' && bytes[at] <= '~') {
      at++;
    }
    return at;
  }

  /** Marks such bytes by their top bit. A borrow may add marks, but only after the first. */
  private static long below(long word, int limit) {
    return (word - limit * EACH) & ~word & TOP_BITS;
  }

  private static long equal(long word, int b) {
    return below(word ^ (b * EACH), 1);
  }

  private static int first(long marks) {
    return Long.numberOfTrailingZeros(marks) / Byte.SIZE;
  }
}
