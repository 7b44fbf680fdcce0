package dev.runtrail.it.http.host;

import java.io.InputStream;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import org.apache.hc.client5.http.async.methods.SimpleHttpResponse;
import org.apache.hc.client5.http.async.methods.SimpleRequestBuilder;
import org.apache.hc.client5.http.classic.methods.HttpPost;
import org.apache.hc.client5.http.impl.async.CloseableHttpAsyncClient;
import org.apache.hc.client5.http.impl.async.HttpAsyncClients;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.impl.bootstrap.HttpServer;
import org.apache.hc.core5.http.impl.bootstrap.ServerBootstrap;
import org.apache.hc.core5.http.io.entity.HttpEntities;
import org.apache.hc.core5.http.io.entity.StringEntity;
import org.apache.hc.core5.http2.config.H2Config;

/** Arguments: a plain origin and one of HTTP/2. Chats by each of version 5's less common routes. */
public final class Apache5Host {
  private static final String PATH = "/CHAT/chat/completions";
  private static final H2Config SMALL_FRAMES = H2Config.custom().setMaxFrameSize(16_384).build();

  private Apache5Host() {}

  public static void main(String[] args) throws Exception {
    chatByteByByte(HttpClients.createMinimal(), args[0]);
    chatAtOnce(HttpAsyncClients.createDefault(), args[0]);
    chatAtOnce(HttpAsyncClients.createMinimal(), args[0]);
    chatAtOnce(HttpAsyncClients.customHttp2().setH2Config(SMALL_FRAMES).build(), args[1]);
    chatAtOnce(HttpAsyncClients.createHttp2Minimal(SMALL_FRAMES), args[1]);

    HttpServer server =
        ServerBootstrap.bootstrap()
            .setLocalAddress(InetAddress.getLoopbackAddress())
            .setCanonicalHostName("127.0.0.1")
            .register(
                "*",
                (request, response, context) ->
                    response.setEntity(new StringEntity(Bodies.COMPLETION)))
            .create();
    server.start();
    chatByteByByte(HttpClients.createDefault(), "http://127.0.0.1:" + server.getLocalPort());
    System.exit(0);
  }

  private static void chatByteByByte(CloseableHttpClient client, String origin) throws Exception {
    HttpPost post = new HttpPost(origin + PATH);
    post.setEntity(
        HttpEntities.create(
            out -> {
              for (byte each : Scenario.prompt()) {
                out.write(each);
              }
            },
            ContentType.APPLICATION_JSON));
    client.execute(
        post,
        response -> {
          InputStream body = response.getEntity().getContent();
          int sum = 0;
          for (int next; (next = body.read()) >= 0; ) {
            sum += next;
          }
          System.out.println(sum);
          return null;
        });
  }

  /** Over HTTP/2 the three share a connection, and their frames mix. */
  private static void chatAtOnce(CloseableHttpAsyncClient client, String origin) throws Exception {
    client.start();
    List<Future<SimpleHttpResponse>> calls = new ArrayList<>();
    for (int i = 0; i < 3; i++) {
      SimpleRequestBuilder post = SimpleRequestBuilder.post(origin + PATH);
      calls.add(
          client.execute(
              post.setBody(Scenario.prompt(), ContentType.APPLICATION_JSON).build(), null));
    }
    for (Future<SimpleHttpResponse> call : calls) {
      System.out.println(call.get().getCode());
    }
  }
}
