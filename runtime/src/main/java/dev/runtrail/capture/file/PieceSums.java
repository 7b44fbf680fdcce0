package dev.runtrail.capture.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Tells whether two full pieces are equal, several times as fast as SHA-256. This is UMAC's NH on
 * 64-bit words, with a random key that never leaves memory. Whoever chose two different pieces,
 * their sums agree with a chance of about 2^-62; a CRC could be forged.
 */
final class PieceSums {
  record Sum(long high, long low) {
    /** A record's own {@code equals} takes milliseconds to link. */
    boolean isSameAs(Sum other) {
      return high == other.high && low == other.low;
    }
  }

  private static final int WORDS_AT_ONCE = 512;

  private final long[] key = new long[Pieces.PIECE / Long.BYTES];

  PieceSums(byte[] random) {
    words(random).get(key);
  }

  /** Null if the kernel gives no randomness. */
  static @Nullable PieceSums withNewKey() {
    String random = Posix.peek(DiskPaths.of("/dev/urandom"), Pieces.PIECE);
    return random.length() < Pieces.PIECE ? null : new PieceSums(random.getBytes(ISO_8859_1));
  }

  Sum of(byte[] piece) {
    LongBuffer all = words(piece);
    long[] words = new long[WORDS_AT_ONCE];
    long[] sum = new long[2];
    for (int at = 0; at < key.length; at += words.length) {
      all.get(words);
      add(words, at, sum);
    }
    return new Sum(sum[0], sum[1]);
  }

  private void add(long[] words, int at, long[] sum) {
    long high = 0;
    long low = 0;
    for (int i = 0; i < WORDS_AT_ONCE; i += 2) {
      long a = words[i] + key[at + i];
      long b = words[i + 1] + key[at + i + 1];
      high += Math.multiplyHigh(a, b);
      low += a * b;
    }
    sum[0] += high;
    sum[1] += low;
  }

  private static LongBuffer words(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder()).asLongBuffer();
  }
}
