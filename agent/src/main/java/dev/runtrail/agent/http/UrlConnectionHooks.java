package dev.runtrail.agent.http;

import static dev.runtrail.log.Act.Kind.CONNECT;
import static dev.runtrail.log.Act.Kind.MODEL;
import static dev.runtrail.log.Act.Kind.SEND;

import dev.runtrail.agent.hook.Call;
import dev.runtrail.agent.hook.Hook;
import dev.runtrail.agent.hook.Surface;
import dev.runtrail.capture.Members;
import dev.runtrail.capture.Recorder;
import dev.runtrail.capture.WeakTable;
import dev.runtrail.capture.guard.Refusal;
import dev.runtrail.capture.http.Exchange;
import dev.runtrail.capture.http.Exchanges;
import dev.runtrail.capture.http.Headers;
import dev.runtrail.capture.http.Origin;
import java.io.IOException;
import java.net.URL;
import java.nio.ByteBuffer;

/**
 * {@code HttpURLConnection}, which owns one exchange after another. It is only ever read by field:
 * most of its getters send the request.
 */
public final class UrlConnectionHooks {
  private static final String HTTP = "sun.net.www.protocol.http.HttpURLConnection";
  private static final String HTTPS =
      "sun.net.www.protocol.https.AbstractDelegateHttpsURLConnection";
  private static final String TRANSPORT = "sun.net.www.http.HttpClient";
  private static final String UPLOAD = HTTP + "$StreamingOutputStream";
  private static final String DOWNLOAD = HTTP + "$HttpInputStream";

  /** The connection whose response this thread is waiting for. */
  private static final ThreadLocal<Object> WAITING = new ThreadLocal<>();

  private static final ThreadLocal<Boolean> TUNNELLING = new ThreadLocal<>();

  private final Exchanges exchanges;
  private final UrlConnectionHolds holds;

  /** After a failure behind a proxy, a connection tries again without it. */
  private final WeakTable<Refusal> refusals = new WeakTable<>(refusal -> {});

  private UrlConnectionHooks(Exchanges exchanges) {
    this.exchanges = exchanges;
    this.holds = new UrlConnectionHolds(exchanges);
  }

  public static Surface surface(Recorder recorder) {
    Exchanges exchanges = new Exchanges(recorder, "HttpURLConnection");
    UrlConnectionHooks hooks = new UrlConnectionHooks(exchanges);
    UrlConnectionStreams streams = new UrlConnectionStreams(exchanges, hooks.holds);
    Hook.Handler close = call -> exchanges.of(call.self()).close();
    return Surface.whereLoaded(
        "HttpURLConnection",
        HTTP,
        Hook.on(HTTP, "getNewHttpClient(", hooks::connect).gates(CONNECT),
        Hook.on(HTTPS, "getNewHttpClient(", hooks::connect).gates(CONNECT),
        Hook.on(HTTPS, "connect()", hooks::failUnlessAnswered),
        Hook.on("java.net.HttpConnectSocketImpl", "doTunnel(", UrlConnectionHooks::tunnel),
        Hook.on(HTTP, "writeRequests()", hooks::writeRequest).gates(CONNECT, MODEL, SEND),
        Hook.on(TRANSPORT, "parseHTTP(", hooks::readResponse),
        Hook.on(TRANSPORT, "openServer()", hooks::reconnect),
        Hook.on(HTTP, "getInputStream()", hooks::failUnlessAnswered),
        Hook.on(HTTP, "disconnect()", close),
        Hook.on(HTTP, "disconnectInternal()", close),
        Hook.on(UPLOAD, "write(I)", streams::writeByte).gates(MODEL, SEND),
        Hook.on(UPLOAD, "write([BII)", streams::write).gates(MODEL, SEND),
        Hook.on(UPLOAD, "close()", hooks.holds::close).gates(MODEL, SEND),
        Hook.on(DOWNLOAD, "read([BII)", streams::read),
        Hook.on(DOWNLOAD, "mark(I)", streams::mark),
        Hook.on(DOWNLOAD, "reset()", streams::reset),
        Hook.on(DOWNLOAD, "close()", streams::close));
  }

  /** Comes after the response cache, a hit in which is no exchange. */
  private void connect(Call call) throws IOException {
    Refusal earlier = refusals.get(call.self());
    if (earlier != null) {
      throw earlier;
    }
    try {
      if (TUNNELLING.get() == null) {
        Exchange exchange = begin(call.self());
        call.onThrow(thrown -> exchange.fail());
      }
    } catch (Refusal refusal) {
      refusals.put(call.self(), refusal);
      throw refusal;
    }
  }

  /** A {@code Socket} with an HTTP proxy borrows a connection only to send {@code CONNECT}. */
  private static void tunnel(Call call) {
    TUNNELLING.set(true);
    call.onExit(TUNNELLING::remove);
  }

  /** A status of 400 or more throws too, and its body may yet be read. */
  private void failUnlessAnswered(Call call) {
    call.onThrow(
        thrown -> {
          Exchange exchange = exchanges.of(call.self());
          if (exchange.awaitsResponse()) {
            exchange.fail();
          }
        });
  }

  /** Some rounds of authentication stay on the same connection. */
  private void writeRequest(Call call) throws IOException {
    if (!exchanges.of(call.self()).awaitsRequest()) {
      begin(call.self());
    }
    holds.beforeHead(call.self(), requested(call.self()));
  }

  private void readResponse(Call call) {
    Object connection = call.argument(-1, Object.class);
    if (Members.get(connection, "tunnelState", Enum.class).name().equals("SETUP")) {
      return;
    }
    if (exchanges.of(connection).awaitsRequest()) {
      requested(connection);
    }
    Object outer = WAITING.get();
    WAITING.set(connection);
    call.onThrow(thrown -> WAITING.set(outer));
    call.onReturn(
        () -> {
          WAITING.set(outer);
          MessageHead head = new MessageHead(call.argument(0, Object.class));
          exchanges.of(connection).responded(head.status(), head.headers());
        });
  }

  /** Given no answer, the transport sends the request again, even a POST, and tells nobody. */
  @SuppressWarnings("ReferenceEquality")
  private void reconnect(Call call) throws IOException {
    Object connection = WAITING.get();
    if (connection != null && Members.find(connection, "http") == call.self()) {
      begin(connection);
    }
  }

  private Exchange begin(Object connection) throws IOException {
    URL url = Members.get(connection, "url", URL.class);
    String origin = Origin.of(url.getProtocol(), url.getHost(), url.getPort());
    return exchanges.begin(connection, origin, Members.get(connection, "method", String.class));
  }

  private Headers requested(Object connection) {
    Headers headers = new MessageHead(Members.get(connection, "requests", Object.class)).headers();
    Exchange exchange = exchanges.of(connection);
    exchange.requested(
        Members.get(connection, "method", String.class),
        Members.get(connection, "url", URL.class).getFile(),
        headers);
    Object body = Members.find(connection, "poster");
    if (body != null) {
      byte[] bytes = Members.get(body, "buf", byte[].class);
      exchange.sent(ByteBuffer.wrap(bytes, 0, Members.get(body, "count", Integer.class)));
    }
    return headers;
  }
}
