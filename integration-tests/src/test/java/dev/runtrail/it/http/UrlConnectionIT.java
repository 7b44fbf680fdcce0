package dev.runtrail.it.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.runtrail.it.harness.Host;
import dev.runtrail.it.harness.Jdk;
import dev.runtrail.it.harness.OnEveryJdk;
import dev.runtrail.it.http.host.RawServer;
import dev.runtrail.log.ProviderRequest;
import dev.runtrail.log.Sha256;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.io.TempDir;

class UrlConnectionIT {
  @TempDir Path scratch;

  static final class Habits {
    private static final String UNTIL_CLOSED = "HTTP/1.1 200 OK\r\nConnection: close\r\n\r\n";

    public static void main(String[] args) throws Exception {
      abandon();
      rereadAfterReset();
      readOnAfterATimeOut();
      connectAndSendNothing();
      beRefusedByAProxy();
      tunnelASocket();
      Files.createFile(Path.of("end"));
    }

    private static void abandon() throws Exception {
      HttpURLConnection connection = open(new RawServer(UNTIL_CLOSED));
      connection.getResponseCode();
      Reference<Object> reference = new WeakReference<>(connection);
      connection = null;
      while (!reference.refersTo(null)) {
        System.gc();
      }
    }

    private static void rereadAfterReset() throws IOException {
      RawServer server = new RawServer(UNTIL_CLOSED + "abcdef");
      InputStream body = open(server).getInputStream();
      server.socket().close();
      body.read();
      body.mark(9);
      body.readNBytes(3);
      body.reset();
      body.skip(1);
      body.mark(9);
      body.read();
      body.reset();
      System.out.println(new String(body.readAllBytes(), UTF_8));
    }

    private static void readOnAfterATimeOut() throws IOException {
      RawServer server = new RawServer("");
      HttpURLConnection connection = open(server);
      connection.setReadTimeout(500);
      connection.setDoOutput(true);
      connection.setFixedLengthStreamingMode(0);
      connection.getOutputStream().close();
      server.socket().getOutputStream().write(UNTIL_CLOSED.getBytes(UTF_8));
      InputStream body = connection.getInputStream();
      try {
        body.read();
      } catch (SocketTimeoutException expected) {
        server.socket().getOutputStream().write("late".getBytes(UTF_8));
      }
      System.out.println(new String(body.readNBytes(4), UTF_8));
      body.close();
    }

    private static void connectAndSendNothing() throws IOException {
      RawServer server = new RawServer();
      HttpURLConnection connection = open(server);
      connection.connect();
      connection.disconnect();
      System.out.println(server.socket().getInputStream().read());
    }

    private static void beRefusedByAProxy() throws IOException {
      int port = new RawServer("HTTP/1.1 403 No\r\nContent-Length: 0\r\n\r\n").uri.getPort();
      Proxy proxy =
          new Proxy(Proxy.Type.HTTP, new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
      try {
        URI.create("https://localhost/").toURL().openConnection(proxy).connect();
      } catch (IOException e) {
        System.err.println(Arrays.toString(e.getStackTrace()));
      }
    }

    private static void tunnelASocket() throws IOException {
      int port = new RawServer("HTTP/1.1 200 OK\r\n\r\n").uri.getPort();
      InetSocketAddress loopback = new InetSocketAddress(InetAddress.getLoopbackAddress(), port);
      try (Socket socket = new Socket(new Proxy(Proxy.Type.HTTP, loopback))) {
        socket.connect(loopback);
      }
    }

    private static HttpURLConnection open(RawServer server) throws IOException {
      return (HttpURLConnection) server.uri.toURL().openConnection();
    }
  }

  @OnEveryJdk
  void itsOddUsesAreRecordedOnTheSmallestRuntime(Jdk jdk) throws Exception {
    Host host =
        new Host(jdk, scratch, Habits.class)
            .agentOptions("hashKey=none")
            .jvmOptions("--limit-modules", "java.base,java.instrument");

    Step step = Step.allIn(host.recordAsBare()).get("end");

    assertThat(host.output().stdout()).isEqualTo("cdef\nlate\n-1\n");
    assertThat(step.finishedInTime()).isTrue();
    assertThat(step.exchanges())
        .extracting(
            ProviderRequest::method, ProviderRequest::outcome, ProviderRequest::responseHash)
        .containsExactly(
            tuple("GET", "ok", Sha256.of("")),
            tuple("GET", "ok", Sha256.of("abcdef")),
            tuple("POST", "ok", Sha256.of("late")),
            tuple("GET", "error", null),
            tuple("GET", "error", null));
    assertThat(step.exchanges().get(4).origin()).isEqualTo("https://localhost");
  }
}
