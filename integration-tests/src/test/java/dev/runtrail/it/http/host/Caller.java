package dev.runtrail.it.http.host;

import dev.runtrail.it.http.host.Client.Reply;
import dev.runtrail.it.http.host.Client.Request;
import java.io.InputStream;
import java.net.URI;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Calls one URL, with a secret in every place that can hold one, and prints all that it sees. */
final class Caller {
  private static final List<InputStream> KEPT_OPEN = new ArrayList<>();

  private final Client client;
  private final URI uri;

  Caller(Client client, String origin, String name) {
    this.client = client;
    this.uri =
        URI.create(
            "%1$s/%2$s/%3$s/chat/completions?key=%3$s"
                .formatted(origin.replace("//", "//" + Bodies.SECRET + "@"), name, Bodies.SECRET));
  }

  /** Takes the second step itself where the library leaves that to its caller. */
  Reply send(String method, Map<String, String> headers, Object body) throws Exception {
    Map<String, String> all = new HashMap<>(headers);
    all.put("x-api-key", Bodies.SECRET);
    Reply reply = client.send(new Request(method, uri, all, body), cancel -> {});
    if (Set.of(307, 401, 503).contains(reply.status())) {
      read(reply);
      URI next = reply.status() == 307 ? uri.resolve(uri.getRawPath()) : uri;
      all.put("Authorization", "Bearer " + Bodies.SECRET);
      reply = client.send(new Request(method, next, all, body), cancel -> {});
    }
    System.out.println(reply.status() + " " + reply.body().getClass().getName());
    return reply;
  }

  void get() throws Exception {
    read(send("GET", Map.of(), null));
  }

  void chat() throws Exception {
    read(send("POST", Map.of(), Scenario.prompt()));
  }

  /** Leaves the stream open, so that the record cannot come from its closing. */
  void read(Reply reply) throws Exception {
    System.out.println(Arrays.hashCode(reply.body().readAllBytes()));
  }

  InputStream readSome(int count) throws Exception {
    InputStream body = send("GET", Map.of(), null).body();
    KEPT_OPEN.add(body);
    byte[] bytes = new byte[count];
    body.readNBytes(bytes, 0, count);
    System.out.println(Arrays.hashCode(bytes));
    return body;
  }
}
