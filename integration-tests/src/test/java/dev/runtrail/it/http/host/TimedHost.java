package dev.runtrail.it.http.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.runtrail.bench.host.Timing;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Arguments: a client's class, a model's URL and that of its stream. Reads the files in {@code
 * sources}, then prints the nanoseconds that each kind of {@link Chat} takes.
 */
public final class TimedHost {
  public enum Chat {
    SMALL("A 1 KB prompt", 1 << 10, 2000),
    LARGE("A 1 MB prompt", 1 << 20, 60),
    STREAM("A stream of 10,000 events", 1 << 10, 40);

    public final String title;
    public final int times;
    private final int promptBytes;

    Chat(String title, int promptBytes, int times) {
      this.title = title;
      this.promptBytes = promptBytes;
      this.times = times;
    }
  }

  private static final Map<String, String> HEADERS =
      Map.of("Content-Type", "application/json", "Authorization", "Bearer " + "k".repeat(48));

  private TimedHost() {}

  public static void main(String[] args) throws Exception {
    Client client = Client.named(args[0]);
    List<String> sources = new ArrayList<>();
    try (Stream<Path> files = Files.list(Path.of("sources"))) {
      for (Path file : files.sorted().toList()) {
        sources.add(Files.readString(file));
      }
    }
    for (Chat chat : Chat.values()) {
      URI uri = URI.create(args[chat == Chat.STREAM ? 2 : 1]);
      Client.Request request =
          new Client.Request("POST", uri, HEADERS, prompt(sources, chat.promptBytes));
      System.out.println(Timing.typicalNanos(chat.times, time -> call(client, request)));
    }
    System.exit(0);
  }

  private static void call(Client client, Client.Request request) throws Exception {
    Client.Reply reply = client.send(request, cancel -> {});
    try (InputStream body = reply.body()) {
      if (reply.status() != 200 || body.transferTo(OutputStream.nullOutputStream()) == 0) {
        throw new IOException("no answer; status " + reply.status());
      }
    }
  }

  /** A history in which each message is a file, as a tool returned it. */
  private static byte[] prompt(List<String> sources, int bytes) {
    StringBuilder json = new StringBuilder("{\"messages\":[");
    for (int i = 0; json.length() < bytes; i++) {
      String source = sources.get(i % sources.size());
      String part = source.substring(0, Math.min(source.length(), bytes - json.length()));
      String escaped =
          part.replace("\\", "\\\\")
              .replace("\"", "\\\"")
              .replace("\n", "\\n")
              .replace("\t", "\\t");
      json.append(i == 0 ? "" : ",")
          .append("{\"role\":\"tool\",\"content\":\"")
          .append(escaped)
          .append("\"}");
    }
    return json.append("],\"model\":\"m\"}").toString().getBytes(UTF_8);
  }
}
