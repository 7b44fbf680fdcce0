package dev.runtrail.agent.http.netty;

import static dev.runtrail.log.Act.Kind.CONNECT;

import dev.runtrail.agent.hook.Call;
import dev.runtrail.agent.hook.Hook;
import dev.runtrail.capture.Members;
import dev.runtrail.capture.net.Connections;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.List;

/**
 * Connections that pass no JDK socket. Netty finds its native code only if relocation has just put
 * a prefix before its names, so these hooks reach every working copy.
 */
final class NativeTransportHooks {
  private final Connections connections;

  private NativeTransportHooks(Connections connections) {
    this.connections = connections;
  }

  /** The three transports differ only in the names of their classes. */
  static List<Hook> table(Connections connections, String channel, String unsafe) {
    NativeTransportHooks hooks = new NativeTransportHooks(connections);
    return List.of(
        Hook.on(channel + "$" + unsafe, "connect(Ljava/net/SocketAddress;", hooks::connect)
            .gates(CONNECT),
        Hook.on(channel + "$" + unsafe, "fulfillConnectPromise(", hooks::finish),
        Hook.on(channel, "doClose()", call -> connections.givenUp(call.self())));
  }

  /** The pipeline hands an exception to the promise. TCP Fast Open comes later. */
  private void connect(Call call) throws IOException {
    Object channel = Members.outer(call.self());
    SocketAddress remote = call.argument(0, SocketAddress.class);
    Object promise = call.argument(2, Object.class);
    boolean isAttempt =
        Api.IS_OPEN.holds(channel)
            && !Api.IS_ACTIVE.holds(channel)
            && !Api.IS_DONE.holds(promise)
            && Members.find(channel, "connectPromise") == null
            && !(remote instanceof InetSocketAddress internet && internet.isUnresolved());
    if (isAttempt && !isDatagram(channel)) {
      connections.judge(remote);
      connections.started(channel, remote);
    }
  }

  private static boolean isDatagram(Object channel) {
    return Types.is(channel, "channel.socket.DatagramChannel")
        || Types.is(channel, "channel.unix.DomainDatagramChannel");
  }

  /** Netty's two methods of this name take a cause, or a boolean on success. */
  private void finish(Call call) {
    Object channel = Members.outer(call.self());
    Object promise = call.nullableArgument(0, Object.class);
    if (promise == null || call.argument(1, Object.class) instanceof Throwable) {
      connections.givenUp(channel);
      return;
    }
    try {
      connections.established(channel);
    } catch (IOException refusal) {
      // With no promise the method does nothing.
      call.replaceArgument(0, null);
      Wires.closeSoon(channel, () -> Api.TRY_FAILURE.call(promise, refusal));
    }
  }
}
