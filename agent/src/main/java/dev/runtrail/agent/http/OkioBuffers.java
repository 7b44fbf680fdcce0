package dev.runtrail.agent.http;

import dev.runtrail.capture.Members;
import java.nio.ByteBuffer;
import java.util.function.Consumer;

/** Looks into an {@code okio.Buffer}, a ring of segments, without taking its bytes. */
final class OkioBuffers {
  private OkioBuffers() {}

  static void first(Object buffer, long count, Consumer<ByteBuffer> reader) {
    // Okio itself rejects any other count.
    if (count > 0 && count <= Members.get(buffer, "size", Long.class)) {
      read(link(buffer, "head"), 0, count, reader);
    }
  }

  /** Walks back from the tail, since a host may let a whole body pile up in one buffer. */
  static void last(Object buffer, long count, Consumer<ByteBuffer> reader) {
    if (count > 0) {
      Object segment = link(buffer, "head");
      long covered = 0;
      while (covered < count) {
        segment = link(segment, "prev");
        covered += index(segment, "limit") - index(segment, "pos");
      }
      read(segment, (int) (covered - count), count, reader);
    }
  }

  private static void read(Object first, int skip, long count, Consumer<ByteBuffer> reader) {
    Object segment = first;
    for (long left = count; left > 0; segment = link(segment, "next")) {
      int from = index(segment, "pos") + (left == count ? skip : 0);
      int length = (int) Math.min(left, index(segment, "limit") - from);
      reader.accept(ByteBuffer.wrap(Members.get(segment, "data", byte[].class), from, length));
      left -= length;
    }
  }

  private static Object link(Object holder, String field) {
    return Members.get(holder, field, Object.class);
  }

  private static int index(Object segment, String field) {
    return Members.get(segment, field, Integer.class);
  }
}
