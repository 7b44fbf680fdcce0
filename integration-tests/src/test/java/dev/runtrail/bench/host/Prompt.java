package dev.runtrail.bench.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;

/** An OpenAI chat request, in which tools have returned files. */
public final class Prompt {
  /** The model's half of a turn. It stands in each history, and in the endpoint's answer. */
  public static final String TOOL_CALL =
      "{\"role\":\"assistant\",\"tool_calls\":[{\"id\":\"call_1\",\"type\":\"function\","
          + "\"function\":{\"name\":\"next_file\",\"arguments\":\"{}\"}}]}";

  private static final class Connection {
    static final HttpClient CLIENT =
        HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  }

  private final StringBuilder messages =
      new StringBuilder("{\"role\":\"user\",\"content\":\"Tidy up.\"}");

  public Prompt add(String result) {
    String escaped = result.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n");
    messages.append("," + TOOL_CALL + ",{\"role\":\"tool\",\"tool_call_id\":\"call_1\",");
    messages.append("\"content\":\"").append(escaped).append("\"}");
    return this;
  }

  public byte[] body() {
    return ("{\"messages\":[" + messages + "],\"model\":\"m\"}").getBytes(UTF_8);
  }

  static byte[] send(URI provider, byte[] body) throws IOException, InterruptedException {
    HttpRequest request =
        HttpRequest.newBuilder(provider)
            .header("Content-Type", "application/json")
            .POST(HttpRequest.BodyPublishers.ofByteArray(body))
            .build();
    int status = Connection.CLIENT.send(request, HttpResponse.BodyHandlers.ofString()).statusCode();
    if (status != 200) {
      throw new IOException("status " + status);
    }
    return body;
  }
}
