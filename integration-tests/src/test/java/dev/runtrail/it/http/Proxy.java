package dev.runtrail.it.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** An HTTP proxy that reaches only loopback. A connection stays with its first request's server. */
final class Proxy implements AutoCloseable {
  private final ServerSocket listener = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
  private final ExecutorService threads = Executors.newCachedThreadPool();

  Proxy() throws IOException {
    var unused = threads.submit(this::accept);
  }

  int port() {
    return listener.getLocalPort();
  }

  @Override
  public void close() throws IOException {
    listener.close();
    threads.shutdownNow();
  }

  private Void accept() throws IOException {
    while (true) {
      Socket client = listener.accept();
      var unused = threads.submit(() -> relay(client));
    }
  }

  private long relay(Socket client) throws IOException {
    String head = head(client.getInputStream());
    String target = head.split(" ", 3)[1];
    boolean isTunnel = head.startsWith("CONNECT ");
    int port = URI.create(isTunnel ? "//" + target : target).getPort();
    try (client;
        Socket server = new Socket(InetAddress.getLoopbackAddress(), port)) {
      if (isTunnel) {
        client.getOutputStream().write("HTTP/1.1 200 OK\r\n\r\n".getBytes(ISO_8859_1));
      } else {
        server.getOutputStream().write(head.replaceFirst("http://[^/]*", "").getBytes(ISO_8859_1));
      }
      var unused =
          threads.submit(() -> server.getInputStream().transferTo(client.getOutputStream()));
      return client.getInputStream().transferTo(server.getOutputStream());
    }
  }

  private static String head(InputStream in) throws IOException {
    StringBuilder head = new StringBuilder();
    for (int next; head.indexOf("\r\n\r\n") < 0 && (next = in.read()) >= 0; ) {
      head.append((char) next);
    }
    return head.toString();
  }
}
