package dev.runtrail.capture.carry;

import java.util.function.LongConsumer;

/**
 * Hashes every window of 48 letters, and passes on about one in {@code spacing} as a fingerprint.
 * The hash itself decides which, so equal text gives equal fingerprints wherever it stands, and a
 * wide spacing gives a subset of what a narrow one gives.
 */
final class Sampler implements Letters.Sink {
  static final int NARROWEST = 8;

  private static final int WINDOW = 48;
  private static final long[] LETTER_HASHES = letterHashes();

  private final long deciding;
  private final LongConsumer fingerprints;
  private long hash;
  private long seen;

  Sampler(int spacing, LongConsumer fingerprints) {
    this.deciding = -1L << (Long.SIZE - Integer.numberOfTrailingZeros(spacing));
    this.fingerprints = fingerprints;
  }

  @Override
  public void accept(byte[] letters, int from, int to, boolean isLineNumber) {
    if (isLineNumber) {
      return;
    }
    long rolling = hash;
    for (int at = from; at < to; at++) {
      rolling = (rolling << 1) + LETTER_HASHES[letters[at] & 0xff];
      if ((rolling & deciding) == 0 && seen + (at - from) >= WINDOW - 1) {
        fingerprints.accept(LongSet.mix(rolling));
      }
    }
    hash = rolling;
    seen += to - from;
  }

  /** Only the top bits are set, so that a letter has been shifted out a window later. */
  private static long[] letterHashes() {
    long[] hashes = new long[256];
    for (int i = 0; i < hashes.length; i++) {
      hashes[i] = LongSet.mix(i + 1) << (Long.SIZE - WINDOW);
    }
    return hashes;
  }
}
