package dev.runtrail.agent.http.apache;

import dev.runtrail.agent.hook.Call;
import dev.runtrail.agent.hook.Hook;
import dev.runtrail.capture.http.Exchange;
import dev.runtrail.capture.http.Exchanges;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** HttpCore's blocking body streams. A server uses them too, but no exchange knows its ones. */
final class ClassicBodies {
  private final Exchanges exchanges;

  private ClassicBodies(Exchanges exchanges) {
    this.exchanges = exchanges;
  }

  static List<Hook> table(Exchanges exchanges, String inPackage) {
    ClassicBodies bodies = new ClassicBodies(exchanges);
    List<Hook> table = new ArrayList<>();
    for (String framing : List.of("ContentLength", "Chunked", "Identity")) {
      String output = inPackage + framing + "OutputStream";
      String input = inPackage + framing + "InputStream";
      table.add(Hook.on(output, "write(I)", bodies::writeByte));
      table.add(Hook.on(output, "write([BII)", bodies::write));
      table.add(Hook.on(input, "read()", bodies::readByte));
      table.add(Hook.on(input, "read([BII)", bodies::read));
      table.add(Hook.on(input, "close()", bodies::close));
    }
    return table;
  }

  private void writeByte(Call call) {
    exchanges.of(call.self()).sent(oneByte(call.argument(0, Integer.class)));
  }

  private void write(Call call) {
    byte[] bytes = call.nullableArgument(0, byte[].class);
    int offset = call.argument(1, Integer.class);
    int length = call.argument(2, Integer.class);
    if (bytes != null && offset >= 0 && length > 0 && length <= bytes.length - offset) {
      exchanges.of(call.self()).sent(ByteBuffer.wrap(bytes, offset, length));
    }
  }

  private void readByte(Call call) {
    Exchange exchange = reading(call);
    call.onReturn(
        () -> {
          int value = call.result(Integer.class);
          if (value < 0) {
            exchange.bodyEnded();
          } else {
            exchange.received(oneByte(value));
          }
        });
  }

  private void read(Call call) {
    Exchange exchange = reading(call);
    call.onReturn(
        () -> {
          int count = call.result(Integer.class);
          if (count < 0) {
            exchange.bodyEnded();
          } else if (count > 0) {
            int offset = call.argument(1, Integer.class);
            exchange.received(ByteBuffer.wrap(call.argument(0, byte[].class), offset, count));
          }
        });
  }

  /** Closing reads the rest of the body first. */
  private void close(Call call) {
    call.onExit(exchanges.of(call.self())::close);
  }

  private Exchange reading(Call call) {
    Exchange exchange = exchanges.of(call.self());
    call.onThrow(
        thrown -> {
          if (thrown instanceof SocketTimeoutException) {
            exchange.timedOut();
          } else if (thrown instanceof IOException) {
            exchange.fail();
          }
        });
    return exchange;
  }

  private static ByteBuffer oneByte(int value) {
    return ByteBuffer.wrap(new byte[] {(byte) value});
  }
}
