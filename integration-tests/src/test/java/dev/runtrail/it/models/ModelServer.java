package dev.runtrail.it.models;

import dev.runtrail.it.models.host.Asking;
import java.io.IOException;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import mockwebserver3.Dispatcher;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import mockwebserver3.RecordedRequest;
import okhttp3.Protocol;
import okio.Buffer;

/** Plays one vendor on loopback, and keeps its own count. It is too busy for the first request. */
final class ModelServer extends Dispatcher {
  private static final int CHUNK_BYTES = 61;

  private final MockWebServer server = new MockWebServer();
  private final Function<Turn, Reply> vendor;
  private final List<Bill> bills = new ArrayList<>();

  ModelServer(Function<Turn, Reply> vendor, Protocol protocol) {
    this.vendor = vendor;
    server.setProtocols(List.of(protocol));
  }

  /** Gives the origin. */
  String start() throws IOException {
    server.setDispatcher(this);
    server.start(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0);
    return "http://127.0.0.1:" + server.getPort();
  }

  void stop() {
    server.close();
  }

  synchronized List<Bill> bills() {
    return List.copyOf(bills);
  }

  @Override
  public synchronized MockResponse dispatch(RecordedRequest request) {
    Turn turn = new Turn(bills.size(), request.getUrl().encodedPath(), request.getBody().utf8());
    if (!turn.body().contains(Asking.PROMPT)) {
      return new MockResponse.Builder().code(400).build();
    }
    Reply reply = vendor.apply(turn);
    Bill bill = reply.bill();
    if (bills.isEmpty()) {
      bills.add(new Bill(bill.provider(), bill.model(), null, null, null, List.of()));
      return new MockResponse.Builder().code(503).body("{}").build();
    }
    bills.add(bill);
    MockResponse.Builder response = new MockResponse.Builder();
    reply.headers().forEach(response::addHeader);
    response.addHeader("Content-Type", reply.type());
    Buffer body = new Buffer().write(reply.body());
    boolean isChunked = turn.streams() && request.getVersion().equals("HTTP/1.1");
    return (isChunked ? response.chunkedBody(body, CHUNK_BYTES) : response.body(body)).build();
  }
}
