package dev.runtrail.capture.http;

import java.util.zip.DataFormatException;

/** Steps over a gzip member's header (RFC 1952). The JDK's reader can only pull from a stream. */
final class GzipHeader {
  private static final byte[] MAGIC = {0x1f, (byte) 0x8b, 8};
  private static final int FIXED_BYTES = 10;
  private static final int CHECKSUM = 2;
  private static final int EXTRA = 4;
  private static final int NAME = 8;
  private static final int COMMENT = 16;

  private int position;
  private int partsLeft;
  private int toSkip;

  boolean isComplete() {
    return position >= FIXED_BYTES && partsLeft == 0 && toSkip == 0;
  }

  void accept(byte b) throws DataFormatException {
    if (position < FIXED_BYTES) {
      acceptFixed(b);
    } else if ((partsLeft & EXTRA) != 0) {
      toSkip |= (b & 0xff) << (8 * (position++ - FIXED_BYTES));
      if (position == FIXED_BYTES + 2) {
        partsLeft &= ~EXTRA;
      }
    } else if (toSkip > 0) {
      toSkip--;
    } else if (partsLeft == CHECKSUM) {
      partsLeft = 0;
      toSkip = 1;
    } else if (b == 0) {
      partsLeft &= (partsLeft & NAME) != 0 ? ~NAME : ~COMMENT;
    }
  }

  private void acceptFixed(byte b) throws DataFormatException {
    if (position < MAGIC.length && b != MAGIC[position]) {
      throw new DataFormatException();
    }
    if (position++ == MAGIC.length) {
      partsLeft = b & (CHECKSUM | EXTRA | NAME | COMMENT);
    }
  }
}
