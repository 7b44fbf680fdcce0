package dev.runtrail.it.http.host;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketException;
import java.net.URI;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;

/** Takes one connection inside the host, and gives each request on it the next answer. */
public final class RawServer {
  /** The JDK closes a socket that is collected. */
  private static final List<Socket> KEPT_OPEN = new CopyOnWriteArrayList<>();

  public final URI uri;
  private final CompletableFuture<Socket> answered = new CompletableFuture<>();

  public RawServer(String... answers) throws IOException {
    ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
    uri = URI.create("http://127.0.0.1:" + server.getLocalPort() + "/");
    Thread thread = new Thread(() -> serve(server, answers));
    thread.setDaemon(true);
    thread.start();
  }

  /** The connection, once all answers are written. */
  public Socket socket() {
    return answered.join();
  }

  public void awaitClose() throws IOException {
    try {
      socket().getInputStream().transferTo(OutputStream.nullOutputStream());
    } catch (SocketException reset) {
      // Some clients close that way.
    }
  }

  private void serve(ServerSocket server, String[] answers) {
    try (server) {
      Socket socket = server.accept();
      KEPT_OPEN.add(socket);
      BufferedReader in =
          new BufferedReader(new InputStreamReader(socket.getInputStream(), ISO_8859_1));
      for (String answer : answers) {
        in.lines().takeWhile(line -> !line.isEmpty()).forEach(line -> {});
        socket.getOutputStream().write(answer.getBytes(ISO_8859_1));
      }
      answered.complete(socket);
    } catch (IOException e) {
      answered.completeExceptionally(e);
    }
  }
}
