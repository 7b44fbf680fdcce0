package dev.runtrail.agent.http.apache;

import dev.runtrail.agent.hook.Call;
import dev.runtrail.agent.hook.Hook;
import dev.runtrail.capture.Members;
import dev.runtrail.capture.WeakTable;
import dev.runtrail.capture.http.Exchange;
import dev.runtrail.capture.http.Exchanges;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** HttpCore NIO's body codecs. A server uses them too, but no exchange knows its ones. */
final class Async4Bodies {
  private static final String CODECS = "org.apache.http.impl.nio.codecs.";
  private static final int COPY_BYTES = 16 << 10;

  private final Exchanges exchanges;
  private final WeakTable<Upload> uploads = new WeakTable<>(upload -> {});

  Async4Bodies(Exchanges exchanges) {
    this.exchanges = exchanges;
  }

  List<Hook> table() {
    List<Hook> table = new ArrayList<>();
    for (String framing : List.of("LengthDelimited", "Chunk", "Identity")) {
      String encoder = CODECS + framing + "Encoder";
      String decoder = CODECS + framing + "Decoder";
      table.add(Hook.on(encoder, "write(Ljava/nio/ByteBuffer;)", this::write));
      table.add(Hook.on(decoder, "read(Ljava/nio/ByteBuffer;)", this::read));
      if (!framing.equals("Chunk")) {
        table.add(Hook.on(encoder, "transfer(", this::sendFile));
        table.add(Hook.on(decoder, "transfer(", this::receiveFile));
      }
    }
    return table;
  }

  void encodes(Object encoder, Exchange exchange) {
    if (uploads.get(encoder) == null) {
      uploads.put(encoder, new Upload(exchange));
      exchanges.share(exchange, encoder);
    }
  }

  void decodes(Object decoder, Exchange exchange) {
    if (exchanges.of(decoder) != exchange) {
      exchanges.share(exchange, decoder);
    }
  }

  private void write(Call call) {
    Upload upload = uploads.get(call.self());
    if (upload != null) {
      upload.write(call);
    }
  }

  private void read(Call call) {
    Exchange exchange = exchanges.of(call.self());
    ByteBuffer buffer = call.argument(0, ByteBuffer.class);
    int start = buffer.position();
    call.onReturn(
        () -> {
          exchange.received(buffer.slice(start, buffer.position() - start));
          if (Members.get(call.self(), "completed", Boolean.class)) {
            exchange.bodyEnded();
          }
        });
  }

  private void sendFile(Call call) {
    Exchange exchange = exchanges.of(call.self());
    if (exchange != Exchange.NONE) {
      call.onReturn(() -> readBack(call, exchange::sent));
    }
  }

  private void receiveFile(Call call) {
    Exchange exchange = exchanges.of(call.self());
    if (exchange != Exchange.NONE) {
      call.onReturn(() -> readBack(call, exchange::received));
    }
  }

  /** The bytes of a transfer pass through no buffer, so they are read from the host's file. */
  private static void readBack(Call call, Consumer<ByteBuffer> reader) {
    long at = call.argument(1, Long.class);
    long end = at + call.result(Long.class);
    ByteBuffer copy = ByteBuffer.allocate(COPY_BYTES);
    try {
      while (at < end) {
        copy.clear().limit((int) Math.min(COPY_BYTES, end - at));
        if (call.argument(0, FileChannel.class).read(copy, at) < 0) {
          throw new IOException("the file shrank");
        }
        at += copy.position();
        reader.accept(copy.flip());
      }
    } catch (IOException e) {
      // A gap, and not the host's concern.
      throw new UncheckedIOException(e);
    }
  }
}
