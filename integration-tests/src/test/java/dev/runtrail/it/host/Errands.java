package dev.runtrail.it.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;

/** One small operation of each kind, for hosts whose point is where or when they run. */
public final class Errands {
  private static final String ANSWER =
      "HTTP/1.1 200 OK\r\nContent-Length: 2\r\nConnection: close\r\n\r\nhi";

  private Errands() {}

  public static String writeAndRead(String name) throws IOException {
    return Files.readString(Files.writeString(Path.of(name), name));
  }

  public static int runChild(String script) throws IOException, InterruptedException {
    return new ProcessBuilder("sh", "-c", script).inheritIO().start().waitFor();
  }

  /** A server in the host, for one request. */
  public static URI serveOnce() throws IOException {
    ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
    new Thread(() -> answer(server)).start();
    return URI.create("http://127.0.0.1:" + server.getLocalPort() + "/");
  }

  public static String request() throws IOException {
    try (InputStream in = serveOnce().toURL().openStream()) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  private static void answer(ServerSocket server) {
    try (server;
        Socket socket = server.accept()) {
      BufferedReader head =
          new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
      if (head.lines().anyMatch(String::isEmpty)) {
        socket.getOutputStream().write(ANSWER.getBytes(UTF_8));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Prints each task's result, in order. */
  public static void runAll(ExecutorService pool, List<Callable<Object>> tasks) throws Exception {
    try {
      for (Future<Object> done : pool.invokeAll(tasks)) {
        System.out.println(done.get());
      }
    } finally {
      pool.shutdown();
    }
  }
}
