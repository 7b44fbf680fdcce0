package dev.runtrail.agent.http.netty;

import static dev.runtrail.log.Act.Kind.CONNECT;
import static dev.runtrail.log.Act.Kind.MODEL;
import static dev.runtrail.log.Act.Kind.SEND;
import static java.util.Objects.requireNonNullElse;

import dev.runtrail.agent.hook.Call;
import dev.runtrail.agent.hook.Hook;
import dev.runtrail.capture.WeakTable;
import dev.runtrail.capture.guard.Refusal;
import dev.runtrail.capture.http.Exchange;
import dev.runtrail.capture.http.Headers;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The HTTP/2 frames that Netty writes, where its three APIs for that protocol meet. */
final class Http2Hooks {
  static final String PACKAGE = "io.netty.handler.codec.http2.";
  static final String CONTEXT = "(Lio/netty/channel/ChannelHandlerContext;";
  static final String HEADERS = "Lio/netty/handler/codec/http2/Http2Headers;";
  private static final int END_STREAM = 4;
  private static final long NO_ERROR = 0;
  private static final long CANCEL = 8;

  private final Wires wires;
  private final WeakTable<IOException> refusalsByHeaders = new WeakTable<>(unused -> {});

  private Http2Hooks(Wires wires) {
    this.wires = wires;
  }

  static List<Hook> table(Wires wires) {
    Http2Hooks hooks = new Http2Hooks(wires);
    String writer = PACKAGE + "DefaultHttp2FrameWriter";
    List<Hook> table =
        new ArrayList<>(
            List.of(
                Hook.on(
                        writer,
                        "writeHeadersInternal" + CONTEXT + "I" + HEADERS,
                        hooks::writeHeaders)
                    .gates(CONNECT, MODEL, SEND),
                Hook.on(
                        PACKAGE + "DefaultHttp2HeadersEncoder",
                        "encodeHeaders(I" + HEADERS,
                        hooks::refuse)
                    .gates(CONNECT, MODEL, SEND),
                Hook.on(writer, "writeData" + CONTEXT + "I", hooks::writeData),
                Hook.on(writer, "writeRstStream" + CONTEXT + "IJ", hooks::writeReset)));
    table.addAll(Http2Reads.table(wires));
    if (wires.exchanges.arePoliced()) {
      // Without it, or without a channel for each stream, no body can be inspected.
      table.add(
          Hook.on(
                  PACKAGE + "AbstractHttp2StreamChannel$Http2ChannelUnsafe",
                  "write(",
                  hooks::writeToStream)
              .optional()
              .gates(MODEL, SEND));
    }
    return table;
  }

  /** A stream whose head fails is closed, and its handlers would not hear why. */
  private void writeToStream(Call call) throws IOException {
    Http2Write write = new Http2Write(call, wires.exchanges);
    wires.holds.write(call, write);
    if (write.isHeaders()) {
      call.onReturn(
          () -> {
            if (Api.CAUSE.call(write.promise()) instanceof Throwable failure
                && Refusal.isBehind(failure)) {
              call.asHost(() -> Api.FIRE_EXCEPTION.call(Api.PIPELINE.of(write.channel()), failure));
            }
          });
    }
  }

  private void writeHeaders(Call call) {
    Object channel = Wires.channelOf(call);
    Object head = call.argument(2, Object.class);
    Headers headers = Messages.headers(head);
    String method = headers.value(":method");
    if (method == null || Wires.isInMemory(channel)) {
      return; // Trailers, or a server's response.
    }
    try {
      String target = requireNonNullElse(headers.value(":path"), "");
      Wire wire = wires.of(channel);
      Supplier<byte @Nullable []> body =
          () -> call.argument(END_STREAM, Boolean.class) ? new byte[0] : wires.holds.takeBody(head);
      wire.streams.put(streamId(call), wires.begin(channel, method, target, headers, body));
      call.onExit(
          () -> {
            if (Api.CAUSE.call(call.argument(-1, Object.class)) != null) {
              wire.removeStream(streamId(call)).fail();
            }
          });
    } catch (IOException refusal) {
      refusalsByHeaders.put(head, refusal);
    }
  }

  /**
   * Thrown from here, a refusal fails the write's promise and leaves the table of compressed
   * headers alone. Netty then closes the connection, unless it finds a stream error among the
   * causes.
   */
  private void refuse(Call call) throws IOException {
    IOException refusal = refusalsByHeaders.remove(call.argument(1, Object.class));
    if (refusal != null) {
      ClassLoader netty = call.self().getClass().getClassLoader();
      throw new IOException(
          refusal.getMessage(), streamError(netty, call.argument(0, Integer.class), refusal));
    }
  }

  /** If it cannot be made, the request is still refused, at the cost of its connection. */
  private static Throwable streamError(@Nullable ClassLoader netty, int id, IOException cause) {
    try {
      Class<?> code = Class.forName(PACKAGE + "Http2Error", true, netty);
      Method factory =
          Class.forName(PACKAGE + "Http2Exception", true, netty)
              .getMethod(
                  "streamError", int.class, code, Throwable.class, String.class, Object[].class);
      Object cancel = code.getField("CANCEL").get(null);
      return (Throwable)
          MethodHandles.publicLookup().unreflect(factory).invoke(id, cancel, cause, "not sent");
    } catch (Throwable e) {
      return cause;
    }
  }

  private void writeData(Call call) {
    wires.ifKnown(
        call,
        wire ->
            Messages.readContent(
                call.argument(2, Object.class),
                wire.streams.getOrDefault(streamId(call), wire.answered)::sent));
  }

  private void writeReset(Call call) {
    long code = call.argument(2, Long.class);
    Consumer<Exchange> end = code == CANCEL || code == NO_ERROR ? Exchange::close : Exchange::fail;
    wires.ifKnown(call, wire -> end.accept(wire.removeStream(streamId(call))));
  }

  static int streamId(Call call) {
    return call.argument(1, Integer.class);
  }
}
