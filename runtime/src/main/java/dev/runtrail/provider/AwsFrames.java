package dev.runtrail.provider;

import java.nio.ByteBuffer;
import java.util.zip.CRC32;

/**
 * Takes the payloads out of AWS's binary event stream. A frame is its length, its headers' length,
 * a checksum of those two, the headers, the payload and another checksum.
 */
final class AwsFrames implements ByteSink {
  private static final int LENGTHS = 8;
  private static final int CHECKSUM = 4;
  private static final int PRELUDE = LENGTHS + CHECKSUM;

  private final Events payloads;
  private final ByteBuffer prelude = ByteBuffer.allocate(PRELUDE);
  private long position;
  private long payloadStart;
  private long payloadEnd;
  private boolean lost;

  AwsFrames(Events payloads) {
    this.payloads = payloads;
  }

  @Override
  public void accept(byte[] bytes, int from, int to) {
    for (int at = from; at < to && !lost; ) {
      int length = (int) Math.min(to - at, endOfPart() - position);
      if (position < PRELUDE) {
        prelude.put((int) position, bytes, at, length);
      } else if (position >= payloadStart && position < payloadEnd) {
        payloads.accept(bytes, at, at + length);
      }
      at += length;
      position += length;
      if (position == PRELUDE) {
        readPrelude();
      } else if (position > PRELUDE && position == payloadEnd + CHECKSUM) {
        payloads.endEvent();
        position = 0;
      }
    }
  }

  private long endOfPart() {
    if (position < PRELUDE) {
      return PRELUDE;
    } else if (position < payloadStart) {
      return payloadStart;
    }
    return position < payloadEnd ? payloadEnd : payloadEnd + CHECKSUM;
  }

  /** Nothing marks the start of a frame, so after a wrong length no other can be found. */
  private void readPrelude() {
    CRC32 checksum = new CRC32();
    checksum.update(prelude.array(), 0, LENGTHS);
    payloadEnd = Integer.toUnsignedLong(prelude.getInt(0)) - CHECKSUM;
    payloadStart = PRELUDE + Integer.toUnsignedLong(prelude.getInt(Integer.BYTES));
    lost = (int) checksum.getValue() != prelude.getInt(LENGTHS) || payloadStart > payloadEnd;
  }
}
