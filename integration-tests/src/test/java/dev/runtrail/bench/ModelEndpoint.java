package dev.runtrail.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.runtrail.bench.host.Prompt;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes each answer ready-made and in one go, so that the time is the client's. */
final class ModelEndpoint implements AutoCloseable {
  private static final int EVENTS = 10_000;
  private static final Pattern LENGTH = Pattern.compile("(?i)content-length: *(\\d+)");
  private static final Pattern THINKING = Pattern.compile("\\?millis=(\\d+) ");
  private static final String USAGE = "\"usage\":{\"prompt_tokens\":250,\"completion_tokens\":2}";
  private static final byte[] ANSWER = answer();
  private static final byte[] STREAM = stream();

  private final ServerSocket listener = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());

  ModelEndpoint() throws IOException {
    inBackground(
        () -> {
          while (true) {
            Socket client = listener.accept();
            inBackground(() -> serve(client));
          }
        });
  }

  String url() {
    return "http://127.0.0.1:" + listener.getLocalPort() + "/v1/chat/completions";
  }

  /** Of a model that thinks for so long before it answers. */
  String url(int millis) {
    return url() + "?millis=" + millis;
  }

  String streamUrl() {
    return url() + "?stream";
  }

  @Override
  public void close() throws IOException {
    listener.close();
  }

  /** A task ends when its socket is closed, which is no failure. */
  private static void inBackground(Callable<?> task) {
    Thread thread = new Thread(new FutureTask<>(task));
    thread.setDaemon(true);
    thread.start();
  }

  private static Socket serve(Socket client) throws IOException, InterruptedException {
    try (client) {
      client.setTcpNoDelay(true);
      InputStream in = new BufferedInputStream(client.getInputStream());
      while (true) {
        String head = head(in);
        Matcher length = LENGTH.matcher(head);
        if (!length.find()) {
          return client;
        }
        in.skipNBytes(Long.parseLong(length.group(1)));
        Matcher thinking = THINKING.matcher(head);
        if (thinking.find()) {
          Thread.sleep(Long.parseLong(thinking.group(1)));
        }
        client.getOutputStream().write(head.contains("?stream ") ? STREAM : ANSWER);
      }
    }
  }

  private static String head(InputStream in) throws IOException {
    StringBuilder head = new StringBuilder();
    while (head.indexOf("\r\n\r\n", head.length() - 4) < 0) {
      int next = in.read();
      if (next < 0) {
        return "";
      }
      head.append((char) next);
    }
    return head.toString();
  }

  private static byte[] answer() {
    String body =
        "{\"model\":\"m\",\"choices\":[{\"message\":" + Prompt.TOOL_CALL + "}]," + USAGE + "}";
    return response("application/json", "Content-Length: " + body.length(), body);
  }

  /** Each event is a chunk of its own, as from a real provider. */
  private static byte[] stream() {
    StringBuilder body = new StringBuilder();
    String start =
        "{\"id\":\"chatcmpl-1\",\"object\":\"chat.completion.chunk\",\"model\":\"m\",\"choices\":[";
    for (int i = 2; i < EVENTS; i++) {
      body.append(
          event(
              start
                  + "{\"index\":0,\"delta\":{\"content\":\" word"
                  + i
                  + "\"},\"finish_reason\":null}],\"usage\":null}"));
    }
    body.append(event(start + "]," + USAGE + "}")).append(event("[DONE]")).append("0\r\n\r\n");
    return response("text/event-stream", "Transfer-Encoding: chunked", body.toString());
  }

  private static String event(String data) {
    String event = "data: " + data + "\n\n";
    return Integer.toHexString(event.length()) + "\r\n" + event + "\r\n";
  }

  private static byte[] response(String type, String framing, String body) {
    return ("HTTP/1.1 200 OK\r\nContent-Type: " + type + "\r\n" + framing + "\r\n\r\n" + body)
        .getBytes(UTF_8);
  }
}
