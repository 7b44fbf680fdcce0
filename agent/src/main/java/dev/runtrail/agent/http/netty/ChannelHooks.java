package dev.runtrail.agent.http.netty;

import dev.runtrail.agent.hook.Call;
import dev.runtrail.agent.hook.Hook;
import dev.runtrail.capture.Members;
import dev.runtrail.capture.http.Exchange;
import java.util.List;

/**
 * How a channel's end ends its exchanges. Netty's hosts close a channel both when they have read
 * enough and when something went wrong, so what came before tells which.
 */
final class ChannelHooks {
  private static final String PIPELINE = "io.netty.channel.DefaultChannelPipeline";
  private static final String CONTEXT = "io.netty.channel.AbstractChannelHandlerContext";
  private static final String TLS = "io.netty.handler.ssl.SslHandler";

  private final Wires wires;

  ChannelHooks(Wires wires) {
    this.wires = wires;
  }

  List<Hook> channels() {
    return List.of(
        Hook.on(CONTEXT, "fireExceptionCaught(", this::trouble),
        Hook.on(PIPELINE + "$HeadContext", "close(", this::closedByHost),
        Hook.on(PIPELINE + "$HeadContext", "channelUnregistered(", this::unregistered));
  }

  List<Hook> tls() {
    return List.of(
        Hook.on(TLS, "notifyClosePromise(", this::tlsEnded),
        Hook.on(TLS, "handleUnwrapThrowable(", this::tlsFailed));
  }

  /** A time-out or a reset, as a rule. The host may carry on, so it ends nothing yet. */
  private void trouble(Call call) {
    Object channel = Api.CHANNEL.of(call.self());
    boolean isStream = Types.is(channel, "handler.codec.http2.Http2StreamChannel");
    Wire wire = wires.find(isStream ? Api.PARENT.of(channel) : channel);
    if (wire != null && isStream) {
      wire.stream(Api.STREAM_ID.of(Api.STREAM.of(channel), Integer.class)).timedOut();
    } else if (wire != null) {
      wire.forEach(Exchange::timedOut);
    }
  }

  private void tlsFailed(Call call) {
    wires.ifKnown(call, wire -> wire.forEach(Exchange::fail));
  }

  private void tlsEnded(Call call) {
    Object context =
        Members.find(
            Types.supertype(call.self().getClass(), "handler.ssl.SslHandler"), call.self(), "ctx");
    Wire wire = context == null ? null : wires.find(Api.CHANNEL.of(context));
    if (wire != null) {
      wire.serverLeft = true;
    }
  }

  private void closedByHost(Call call) {
    Object channel = Wires.channelOf(call);
    Wire wire = wires.find(channel);
    if (wire != null && !wire.serverLeft && Api.IS_OPEN.holds(channel)) {
      wire.forEach(Exchange::close);
    }
  }

  /** The codecs have spoken by now, unless the host removed them. */
  private void unregistered(Call call) {
    Object channel = Wires.channelOf(call);
    Wire wire = wires.find(channel);
    if (wire != null && !Api.IS_OPEN.holds(channel)) {
      wire.forEach(Exchange::fail);
    }
  }
}
