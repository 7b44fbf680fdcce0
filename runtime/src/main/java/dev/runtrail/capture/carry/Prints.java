package dev.runtrail.capture.carry;

import dev.runtrail.capture.Binary;
import java.util.Arrays;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** Takes the fingerprints of one file as it is read. Each carries its {@link Kind}. */
final class Prints {
  enum Kind {
    TEXT,
    /** Text that other files are likely to have too. */
    COMMON,
    /** Of a short sample, as it would stand in the whole file's base64. */
    BASE64,
    /** Of the same sample of a compressed file, as it is. */
    BINARY;

    static final int SHIFT = LongSet.VALUE_BITS - 2;
    private static final Kind[] ALL = values();

    static Kind of(long entry) {
      return ALL[(int) (entry >>> SHIFT) & 3];
    }

    long mark(long entry) {
      return (entry & ~(3L << SHIFT)) | ((long) ordinal() << SHIFT);
    }
  }

  private static final int LARGE_FILE = 1 << 20;
  private static final int USUAL_SPACING = 32;
  private static final int WIDEST_SPACING = 256;
  private static final int SAMPLE_BYTES = 384;

  final int spacing;

  private final long size;
  private @Nullable Letters text;
  private LongSet all = new LongSet(0, /* salt= */ 1);
  private final boolean isRestricted;
  private Kind kind = Kind.TEXT;
  private boolean isText;

  Prints(long size, boolean isRestricted) {
    this.isRestricted = isRestricted;
    this.spacing =
        size < ShortTexts.SMALL_FILE
            ? Sampler.NARROWEST
            : size < LARGE_FILE ? USUAL_SPACING : WIDEST_SPACING;
    this.size = size;
  }

  /** Takes a file's first piece. */
  static boolean isText(byte[] start, int length) {
    return !Binary.isMarked(start, length, 0) || isUtf16(start, length);
  }

  long[] toArray() {
    return all.toArray();
  }

  /** About how much memory they hold. */
  long bytes() {
    return 4L * Long.BYTES * all.size();
  }

  /** Returns whether the next piece is wanted: of a binary file, only the first is. */
  boolean accept(byte[] piece, int length) {
    int from = 0;
    if (text == null) {
      text = letters(spacing);
      isText = isText(piece, length);
      int expected = isText ? (int) Math.min(size, LARGE_FILE) / spacing / 2 : 0;
      all = new LongSet(Math.max(expected, SAMPLE_BYTES / Sampler.NARROWEST), /* salt= */ 1);
      sample(piece, length);
      from = isText ? Preamble.length(piece, length) : 0;
      kind = Kind.COMMON;
      text.accept(piece, 0, from);
      kind = Kind.TEXT;
    }
    // A database, say, is known by its strings. Those of other binary files could be anyone's.
    if (isText || isRestricted) {
      text.accept(piece, from, length);
    }
    return isText;
  }

  /** Its zero bytes are no letters, so it needs no decoding. */
  private static boolean isUtf16(byte[] start, int length) {
    return length > 2 && start[0] == (byte) 0xff && start[1] == (byte) 0xfe;
  }

  /** From the piece's end, since files of one kind start alike. Base64 works in threes. */
  private void sample(byte[] piece, int length) {
    int end = length / 3 * 3;
    byte[] sample = Arrays.copyOfRange(piece, Math.max(0, end - SAMPLE_BYTES), end);
    int sampleSpacing = sample.length < SAMPLE_BYTES ? Sampler.NARROWEST : USUAL_SPACING;
    byte[] encoded = Base64.getEncoder().encode(sample);
    kind = Kind.BASE64;
    letters(sampleSpacing).accept(encoded, 0, encoded.length);
    if (!isText && looksCompressed(sample)) {
      kind = Kind.BINARY;
      letters(Sampler.NARROWEST).accept(sample, 0, sample.length);
    }
  }

  /** A string inside a binary file could have reached a request from anywhere. */
  private static boolean looksCompressed(byte[] sample) {
    int high = 0;
    for (byte b : sample) {
      high += b < 0 ? 1 : 0;
    }
    return high > sample.length / 4;
  }

  private Letters letters(int apart) {
    return new Letters(new Sampler(apart, this::add));
  }

  /** The lowest bit keeps an entry from being zero. */
  private void add(long[] prints, int count) {
    for (int i = 0; i < count; i++) {
      all.add(kind.mark((prints[i] & LongSet.KEY) | 1));
    }
  }
}
