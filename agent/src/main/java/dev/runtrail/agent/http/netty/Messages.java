package dev.runtrail.agent.http.netty;

import dev.runtrail.capture.Members;
import dev.runtrail.capture.http.Headers;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.Map;
import java.util.function.Consumer;

/** Looks into Netty's messages, leaving their indexes and reference counts as they are. */
final class Messages {
  private static final int PIECE_BYTES = 64 << 10;

  private Messages() {}

  /** Takes the headers of either version of HTTP. */
  static Headers headers(Object headers) {
    Headers copy = new Headers();
    for (Object each : (Iterable<?>) headers) {
      Map.Entry<?, ?> header = (Map.Entry<?, ?>) each;
      copy.add(header.getKey().toString(), header.getValue().toString());
    }
    return copy;
  }

  /** Takes a buffer or a message, which need not hold one. */
  static void readContent(Object message, Consumer<ByteBuffer> reader) {
    Object buffer = Types.is(message, "buffer.ByteBufHolder") ? Api.CONTENT.of(message) : message;
    if (Types.is(buffer, "buffer.ByteBuf") && Api.IS_READABLE.holds(buffer)) {
      for (ByteBuffer piece : Api.NIO_BUFFERS.of(buffer, ByteBuffer[].class)) {
        reader.accept(piece);
      }
    }
  }

  /** The kernel sends a region itself, so it is read here first. False if that cannot be done. */
  static boolean readRegion(Object region, Consumer<ByteBuffer> reader) {
    if (!Types.is(region, "channel.DefaultFileRegion")) {
      return false;
    }
    Class<?> type = Types.supertype(region.getClass(), "channel.DefaultFileRegion");
    // An interrupt would close the host's channel.
    boolean interrupted = Thread.interrupted();
    try {
      if (Members.find(type, region, "file") instanceof FileChannel open) {
        return read(open, region, reader);
      }
      // Had the region opened it now, inside a hook, that would give no file_read.
      try (RandomAccessFile own =
          new RandomAccessFile((File) Members.find(type, region, "f"), "r")) {
        return read(own.getChannel(), region, reader);
      }
    } catch (IOException e) {
      return false;
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private static boolean read(FileChannel file, Object region, Consumer<ByteBuffer> reader)
      throws IOException {
    long at = Api.REGION_POSITION.of(region, Long.class);
    long end = at + Api.REGION_COUNT.of(region, Long.class);
    ByteBuffer piece = ByteBuffer.allocate((int) Math.min(PIECE_BYTES, end - at));
    while (at < end) {
      piece.clear().limit((int) Math.min(piece.capacity(), end - at));
      if (file.read(piece, at) < 0) {
        return false;
      }
      at += piece.position();
      reader.accept(piece.flip());
    }
    return true;
  }
}
