package dev.runtrail.agent.net;

import dev.runtrail.agent.hook.Call;
import dev.runtrail.agent.hook.Hook;
import dev.runtrail.agent.hook.Surface;
import dev.runtrail.capture.Members;
import dev.runtrail.capture.net.Connections;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.nio.channels.Channel;

/** Sockets, channels and asynchronous channels. A channel that fails to connect closes itself. */
public final class SocketHooks {
  private static final String CONNECT = "connect(Ljava/net/SocketAddress;I)";
  private static final String CHANNEL = "sun.nio.ch.SocketChannelImpl";
  private static final String ASYNCHRONOUS = "sun.nio.ch.UnixAsynchronousSocketChannelImpl";
  private static final int UNCONNECTED = 0;

  private final Connections connections;

  private SocketHooks(Connections connections) {
    this.connections = connections;
  }

  public static Surface surface(Connections connections) {
    SocketHooks hooks = new SocketHooks(connections);
    Hook.Handler connect = hooks::connect;
    Hook.Handler close = call -> connections.givenUp(call.self());
    return Surface.whereLoaded(
        "sockets",
        "sun.nio.ch.Net",
        Hook.on("sun.nio.ch.NioSocketImpl", CONNECT, connect),
        // Java 17 with -Djdk.net.usePlainSocketImpl.
        Hook.on("java.net.AbstractPlainSocketImpl", CONNECT, connect).optional(),
        Hook.on(CHANNEL, "beginConnect(ZLjava/net/SocketAddress;)", hooks::beginConnect),
        Hook.on(CHANNEL, "endConnect(ZZ)", hooks::endConnect),
        Hook.on(CHANNEL, "endFinishConnect(ZZ)", hooks::endConnect),
        Hook.on(CHANNEL, "implCloseSelectableChannel()", close),
        Hook.on(ASYNCHRONOUS, "implConnect(", hooks::connectAsynchronously),
        Hook.on(ASYNCHRONOUS, "setConnected()", call -> connections.established(call.self())),
        Hook.on(ASYNCHRONOUS, "implClose()", close));
  }

  private void connect(Call call) {
    if (call.nullableArgument(0, SocketAddress.class) instanceof InetSocketAddress remote) {
      connections.started(call.self(), remote);
      call.onReturn(() -> connections.established(call.self()));
      call.onThrow(thrown -> connections.givenUp(call.self()));
    }
  }

  private void beginConnect(Call call) {
    call.onReturn(() -> connections.started(call.self(), call.argument(1, SocketAddress.class)));
  }

  private void endConnect(Call call) {
    if (call.argument(1, Boolean.class)) {
      call.onReturn(() -> connections.established(call.self()));
    }
  }

  private void connectAsynchronously(Call call) {
    Channel channel = (Channel) call.self();
    if (call.nullableArgument(0, SocketAddress.class) instanceof InetSocketAddress remote
        && channel.isOpen()
        && Members.get(channel, "state", Integer.class) == UNCONNECTED) {
      connections.started(channel, remote);
      call.onThrow(thrown -> connections.givenUp(channel));
    }
  }
}
