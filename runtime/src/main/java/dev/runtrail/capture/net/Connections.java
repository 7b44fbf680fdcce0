package dev.runtrail.capture.net;

import dev.runtrail.capture.Recorder;
import dev.runtrail.capture.WeakTable;
import dev.runtrail.log.NetConnect;
import dev.runtrail.log.Outcome;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import org.jspecify.annotations.Nullable;

/** One record for each attempt to connect, written once its outcome is known. */
public final class Connections {
  private record Attempt(SocketAddress remote, @Nullable String client) {}

  private final Recorder recorder;
  private final WeakTable<Attempt> pending = new WeakTable<>(this::recordFailure);

  public Connections(Recorder recorder) {
    this.recorder = recorder;
  }

  public void started(Object socket, SocketAddress remote) {
    pending.put(socket, new Attempt(remote, Connectors.current()));
  }

  /** An exception means that the host must not get the connection. */
  public void established(Object socket) throws IOException {
    Attempt attempt = pending.remove(socket);
    if (attempt != null) {
      recorder.require(describe(attempt, Outcome.OK));
    }
  }

  /** Does nothing for a socket that is not connecting, so every close may call it. */
  public void givenUp(Object socket) {
    Attempt attempt = pending.remove(socket);
    if (attempt != null) {
      recordFailure(attempt);
    }
  }

  public void giveUpAll() {
    pending.orphanAll();
  }

  private void recordFailure(Attempt attempt) {
    recorder.record(describe(attempt, Outcome.ERROR));
  }

  private static NetConnect describe(Attempt attempt, String outcome) {
    if (!(attempt.remote instanceof InetSocketAddress internet)) {
      // A Unix domain socket's path.
      return new NetConnect(attempt.remote.toString(), null, null, outcome, attempt.client);
    }
    InetAddress address = internet.getAddress();
    return new NetConnect(
        // getHostName would look the address up.
        internet.getHostString(),
        address == null ? null : address.getHostAddress(),
        (long) internet.getPort(),
        outcome,
        attempt.client);
  }
}
