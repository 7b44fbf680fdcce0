package dev.runtrail.agent.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.runtrail.agent.hook.Call;
import dev.runtrail.capture.Members;
import dev.runtrail.capture.WeakTable;
import dev.runtrail.capture.http.Exchanges;
import dev.runtrail.capture.http.Headers;
import dev.runtrail.capture.http.HeldBytes;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.Socket;
import java.nio.ByteBuffer;

/**
 * Keeps an {@code HttpURLConnection}'s request back until it is judged. A streamed one is caught as
 * it would go on the wire, head and chunks, and passed on when the host closes its stream.
 */
final class UrlConnectionHolds {
  private static final String WIRE = "serverOutput";

  /** Takes the place of the socket's stream. */
  private static final class Gate extends OutputStream {
    final HeldBytes held = new HeldBytes();
    final PrintStream wire;

    Gate(PrintStream wire) {
      this.wire = wire;
    }

    @Override
    public void write(int oneByte) {
      write(new byte[] {(byte) oneByte}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
      held.add(ByteBuffer.wrap(bytes, offset, length));
    }
  }

  private final Exchanges exchanges;
  private final WeakTable<Gate> gates = new WeakTable<>(gate -> {});

  UrlConnectionHolds(Exchanges exchanges) {
    this.exchanges = exchanges;
  }

  /** Takes a connection that is about to write its head, which has been reported. */
  void beforeHead(Object connection, Headers headers) throws IOException {
    if (!exchanges.of(connection).holds()) {
      return;
    }
    boolean isStreamed =
        Members.get(connection, "chunkLength", Integer.class) != -1
            || Members.get(connection, "fixedContentLength", Integer.class) != -1
            || Members.get(connection, "fixedContentLengthLong", Long.class) != -1;
    if (!isStreamed) {
      release(connection, true);
    } else if (headers.value("Expect") != null) {
      release(connection, false); // Its body waits for an answer to its head.
    } else {
      Object transport = Members.get(connection, "http", Object.class);
      Gate gate = new Gate(Members.get(transport, WIRE, PrintStream.class));
      Members.set(transport, WIRE, new PrintStream(gate, false, ISO_8859_1));
      gates.put(connection, gate);
    }
  }

  /** Takes a call of the upload stream. */
  void afterWrite(Call call) throws IOException {
    Object connection = Members.outer(call.self());
    Gate gate = gates.get(connection);
    if (gate != null && gate.held.isLost()) {
      release(connection, false);
    }
  }

  void close(Call call) {
    Object connection = Members.outer(call.self());
    Gate gate = gates.get(connection);
    if (gate != null) {
      call.onThrow(thrown -> gate.held.lose());
      call.onReturn(() -> open(connection, gate));
    }
  }

  /** After a refusal the gate stays, so that asking for the response is refused as well. */
  private void open(Object connection, Gate gate) throws IOException {
    byte[] bytes = gate.held.whole();
    release(connection, bytes != null);
    gates.remove(connection);
    Members.set(Members.get(connection, "http", Object.class), WIRE, gate.wire);
    Members.set(connection, "ps", gate.wire);
    gate.wire.writeBytes(requireNonNull(bytes));
    gate.wire.flush();
  }

  private void release(Object connection, boolean isWhole) throws IOException {
    try {
      exchanges.of(connection).release(isWhole);
    } catch (IOException refusal) {
      Object transport = Members.find(connection, "http");
      if (transport != null && Members.find(transport, "serverSocket") instanceof Socket socket) {
        socket.close();
      }
      throw refusal;
    }
  }
}
