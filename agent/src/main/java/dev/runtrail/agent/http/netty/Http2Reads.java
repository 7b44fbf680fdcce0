package dev.runtrail.agent.http.netty;

import static dev.runtrail.agent.http.netty.Http2Hooks.CONTEXT;
import static dev.runtrail.agent.http.netty.Http2Hooks.HEADERS;
import static dev.runtrail.agent.http.netty.Http2Hooks.PACKAGE;
import static dev.runtrail.agent.http.netty.Http2Hooks.streamId;

import dev.runtrail.agent.hook.Call;
import dev.runtrail.agent.hook.Hook;
import dev.runtrail.capture.http.Exchange;
import dev.runtrail.capture.http.Headers;
import java.util.List;

/** The HTTP/2 frames that Netty reads, and the loss of their connection. */
final class Http2Reads {
  private final Wires wires;

  private Http2Reads(Wires wires) {
    this.wires = wires;
  }

  static List<Hook> table(Wires wires) {
    Http2Reads hooks = new Http2Reads(wires);
    String reader = PACKAGE + "DefaultHttp2ConnectionDecoder$FrameReadListener";
    return List.of(
        Hook.on(reader, "onHeadersRead" + CONTEXT + "I" + HEADERS + "IS", hooks::readHeaders),
        Hook.on(reader, "onDataRead" + CONTEXT + "I", hooks::readData),
        Hook.on(reader, "onRstStreamRead" + CONTEXT + "I", hooks::readReset),
        Hook.on(reader, "onGoAwayRead" + CONTEXT + "I", hooks::readGoAway),
        Hook.on(PACKAGE + "Http2ConnectionHandler$BaseDecoder", "channelInactive(", hooks::lost));
  }

  private void readHeaders(Call call) {
    wires.ifKnown(
        call,
        wire -> {
          Object head = call.argument(2, Object.class);
          Exchange exchange = wire.stream(streamId(call));
          if (exchange.awaitsResponse()) {
            String status = String.valueOf(Api.HTTP2_STATUS.call(head));
            if (status.matches("\\d{3}")) {
              exchange.responded(Integer.parseInt(status), responseHeaders(head));
            }
          }
          endIfLast(call, wire);
        });
  }

  private static Headers responseHeaders(Object head) {
    try {
      return Messages.headers(head);
    } catch (UnsupportedOperationException e) {
      return new Headers(); // gRPC's cannot be listed.
    }
  }

  private void readData(Call call) {
    wires.ifKnown(
        call,
        wire -> {
          Messages.readContent(
              call.argument(2, Object.class), wire.stream(streamId(call))::received);
          endIfLast(call, wire);
        });
  }

  private static void endIfLast(Call call, Wire wire) {
    if (call.argument(-1, Boolean.class)) {
      Exchange exchange = wire.removeStream(streamId(call));
      wire.answered = exchange;
      exchange.bodyEnded();
      exchange.fail(); // Unless that wrote the record, the response had no status.
    }
  }

  private void readReset(Call call) {
    wires.ifKnown(call, wire -> wire.removeStream(streamId(call)).fail());
  }

  private void readGoAway(Call call) {
    wires.ifKnown(call, wire -> failAbove(streamId(call), wire));
  }

  private void lost(Call call) {
    wires.ifKnown(call, wire -> failAbove(0, wire));
  }

  private static void failAbove(int lastId, Wire wire) {
    for (int id : wire.streams.keySet()) {
      if (id > lastId) {
        wire.removeStream(id).fail();
      }
    }
  }
}
