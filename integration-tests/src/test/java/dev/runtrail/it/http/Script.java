package dev.runtrail.it.http;

import dev.runtrail.it.http.host.Bodies;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import mockwebserver3.Dispatcher;
import mockwebserver3.MockResponse;
import mockwebserver3.MockResponseBody;
import mockwebserver3.RecordedRequest;
import mockwebserver3.SocketEffect;
import okio.Buffer;
import okio.BufferedSink;
import okio.ByteString;

/** Answers each scenario, and notes what it was asked. */
final class Script extends Dispatcher {
  record Seen(String scenario, String method, String version, List<String> headers, String body) {}

  /** Closes an HTTP/1.1 connection; an HTTP/2 stream is refused, which clients retry. */
  static final SocketEffect RESET = new SocketEffect.CloseStream(7);

  private static final SocketEffect ABORT = new SocketEffect.CloseStream(2);

  private interface Writer {
    void writeTo(BufferedSink sink) throws IOException;
  }

  final List<Seen> seen = new CopyOnWriteArrayList<>();
  final CompletableFuture<Void> shutdown = new CompletableFuture<>();

  final ServerSocket cue = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
  private final AtomicInteger retries = new AtomicInteger();
  volatile long hugeBytes;

  Script() throws IOException {}

  @Override
  public MockResponse dispatch(RecordedRequest request) {
    String scenario = request.getUrl().pathSegments().get(0);
    ByteString body = request.getBody() == null ? ByteString.EMPTY : request.getBody();
    List<String> headers = request.getHeaders().toString().lines().toList();
    seen.add(
        new Seen(
            scenario, request.getMethod(), request.getVersion(), headers, body.sha256().hex()));
    try {
      return answer(scenario, request).build();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private MockResponse.Builder answer(String scenario, RecordedRequest request) throws IOException {
    MockResponse.Builder ok = new MockResponse.Builder();
    boolean isHttp2 = request.getVersion().equals("HTTP/2");
    return switch (scenario) {
      case "HEAD" -> ok.setHeader("Content-Length", 99);
      case "NO_CONTENT" -> ok.code(204);
      case "SERVER_ERROR" -> ok.code(500).body(Bodies.COMPLETION);
      case "CHAT_STREAM" -> stream(ok, isHttp2, Bodies.EVENTS, true);
      case "GZIP" -> compressed(ok, "gzip");
      case "DEFLATE" -> compressed(ok, "deflate");
      case "REDIRECT" ->
          request.getUrl().query() == null
              ? ok.body(Bodies.COMPLETION)
              : ok.code(307).setHeader("Location", request.getUrl().encodedPath()).body("moved");
      case "CHALLENGE" ->
          request.getHeaders().get("Authorization") == null
              ? ok.code(401).setHeader("WWW-Authenticate", "Basic realm=\"test\"").body("who?")
              : ok.body(Bodies.COMPLETION);
      case "RETRY" ->
          retries.getAndIncrement() % 2 == 0
              ? ok.code(503).setHeader("Retry-After", 0).body("busy")
              : ok.body(Bodies.COMPLETION);
      case "DROPPED" -> ok.onResponseStart(RESET);
      case "CUT" ->
          ok.body(body(Bodies.COMPLETION.length(), this::writeOnCue)).onResponseBody(ABORT);
      case "CLOSED_EARLY", "NEVER_READ", "OPEN_AT_EXIT" -> stream(ok, isHttp2, Bodies.EVENT, false);
      case "HUGE" -> ok.body(body(hugeBytes, this::writeHugeAnswer));
      default -> ok.body(Bodies.COMPLETION);
    };
  }

  private static MockResponse.Builder compressed(MockResponse.Builder ok, String encoding)
      throws IOException {
    return ok.setHeader("Content-Encoding", encoding)
        .body(new Buffer().write(Bodies.compress(encoding, Bodies.COMPLETION)));
  }

  /** One that does not end would hang a host whose bytes were held back. */
  private MockResponse.Builder stream(
      MockResponse.Builder ok, boolean isHttp2, String text, boolean ends) {
    ok.body(
            body(
                -1,
                sink -> {
                  for (String event : text.split("(?<=\n\n)", 0)) {
                    sink.writeUtf8(isHttp2 ? event : chunk(event)).flush();
                  }
                  if (!ends) {
                    shutdown.join();
                  }
                  sink.writeUtf8(isHttp2 ? "" : "0\r\n");
                }))
        .removeHeader("Content-Length");
    return isHttp2 ? ok : ok.setHeader("Transfer-Encoding", "chunked");
  }

  /** Holds most of the body back until the host has begun to read. */
  private void writeOnCue(BufferedSink sink) throws IOException {
    sink.writeUtf8(Bodies.COMPLETION, 0, 1).flush();
    cue.accept().close();
    sink.writeUtf8(Bodies.COMPLETION.substring(1));
  }

  private static String chunk(String ascii) {
    return Integer.toHexString(ascii.length()) + "\r\n" + ascii + "\r\n";
  }

  /** A completion whose usage comes after one huge string. */
  private void writeHugeAnswer(BufferedSink sink) throws IOException {
    String start = "{\"padding\":\"";
    String end = "\"," + Bodies.COMPLETION.substring(1);
    byte[] filler = new byte[1 << 16];
    Arrays.fill(filler, (byte) 'x');
    sink.writeUtf8(start);
    for (long left = hugeBytes - start.length() - end.length(); left > 0; left -= 1 << 16) {
      sink.write(filler, 0, (int) Math.min(left, filler.length));
    }
    sink.writeUtf8(end);
  }

  private static MockResponseBody body(long length, Writer writer) {
    return new MockResponseBody() {
      @Override
      public long getContentLength() {
        return length;
      }

      @Override
      public void writeTo(BufferedSink sink) throws IOException {
        writer.writeTo(sink);
      }
    };
  }
}
