package dev.runtrail.capture.net;

import dev.runtrail.capture.Recorder;
import dev.runtrail.capture.WeakTable;
import dev.runtrail.log.NetConnect;
import dev.runtrail.log.Outcome;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;

/** One record for each attempt to connect, written once its outcome is known. */
public final class Connections {
  private final Recorder recorder;
  private final WeakTable<SocketAddress> pending = new WeakTable<>(this::recordFailure);

  public Connections(Recorder recorder) {
    this.recorder = recorder;
  }

  public void started(Object socket, SocketAddress remote) {
    pending.put(socket, remote);
  }

  /** An exception means that the host must not get the connection. */
  public void established(Object socket) throws IOException {
    SocketAddress remote = pending.remove(socket);
    if (remote != null) {
      recorder.require(describe(remote, Outcome.OK));
    }
  }

  /** Does nothing for a socket that is not connecting, so every close may call it. */
  public void givenUp(Object socket) {
    SocketAddress remote = pending.remove(socket);
    if (remote != null) {
      recordFailure(remote);
    }
  }

  public void giveUpAll() {
    pending.orphanAll();
  }

  private void recordFailure(SocketAddress remote) {
    recorder.record(describe(remote, Outcome.ERROR));
  }

  private static NetConnect describe(SocketAddress remote, String outcome) {
    if (!(remote instanceof InetSocketAddress internet)) {
      // A Unix domain socket's path.
      return new NetConnect(remote.toString(), null, null, outcome);
    }
    InetAddress address = internet.getAddress();
    return new NetConnect(
        // getHostName would look the address up.
        internet.getHostString(),
        address == null ? null : address.getHostAddress(),
        (long) internet.getPort(),
        outcome);
  }
}
