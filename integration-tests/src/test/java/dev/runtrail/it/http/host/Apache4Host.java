package dev.runtrail.it.http.host;

import java.io.File;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.http.HttpHost;
import org.apache.http.HttpRequest;
import org.apache.http.HttpResponse;
import org.apache.http.client.methods.HttpPost;
import org.apache.http.entity.ByteArrayEntity;
import org.apache.http.entity.ContentType;
import org.apache.http.entity.StringEntity;
import org.apache.http.impl.bootstrap.HttpServer;
import org.apache.http.impl.bootstrap.ServerBootstrap;
import org.apache.http.impl.client.HttpClients;
import org.apache.http.impl.nio.client.CloseableHttpPipeliningClient;
import org.apache.http.impl.nio.client.HttpAsyncClients;
import org.apache.http.nio.client.methods.HttpAsyncMethods;
import org.apache.http.nio.client.methods.ZeroCopyConsumer;
import org.apache.http.nio.protocol.BasicAsyncRequestHandler;
import org.apache.http.protocol.HttpContext;

/** Argument: an origin. Chats once by each of version 4's less common routes. */
public final class Apache4Host {
  private Apache4Host() {}

  @SuppressWarnings("deprecation")
  public static void main(String[] args) throws Exception {
    String origin = args[0];
    new Caller(new Apache4(HttpClients.createMinimal()), origin, "CHAT").chat();
    new Caller(new Apache4(new org.apache.http.impl.client.DefaultHttpClient()), origin, "CHAT")
        .chat();
    new Caller(new Apache4Async(HttpAsyncClients.createMinimal()), origin, "CHAT").chat();

    CloseableHttpPipeliningClient client = HttpAsyncClients.createPipelining();
    client.start();
    client.execute(HttpHost.create(origin), List.of(chat(), chat()), null).get();

    File prompt = Files.write(Path.of("prompt"), Scenario.prompt()).toFile();
    String url = origin + "/CHAT/chat/completions";
    client
        .execute(
            HttpAsyncMethods.createZeroCopyPost(url, prompt, ContentType.APPLICATION_JSON),
            new ZeroCopyConsumer<File>(new File("answer")) {
              @Override
              protected File process(HttpResponse response, File file, ContentType type) {
                return file;
              }
            },
            null)
        .get();

    new Caller(new Apache4(), "http://127.0.0.1:" + blockingServer(), "CHAT").chat();
    new Caller(new Apache4Async(), "http://127.0.0.1:" + nioServer(), "CHAT").chat();
    System.exit(0);
  }

  private static HttpRequest chat() {
    HttpPost post = new HttpPost("/CHAT/chat/completions");
    post.setEntity(new ByteArrayEntity(Scenario.prompt()));
    return post;
  }

  private static int blockingServer() throws Exception {
    HttpServer server =
        ServerBootstrap.bootstrap()
            .setLocalAddress(InetAddress.getLoopbackAddress())
            .registerHandler("*", Apache4Host::answer)
            .create();
    server.start();
    return server.getLocalPort();
  }

  private static int nioServer() throws Exception {
    var server =
        org.apache.http.impl.nio.bootstrap.ServerBootstrap.bootstrap()
            .setLocalAddress(InetAddress.getLoopbackAddress())
            .registerHandler("*", new BasicAsyncRequestHandler(Apache4Host::answer))
            .create();
    server.start();
    server.getEndpoint().waitFor();
    return ((InetSocketAddress) server.getEndpoint().getAddress()).getPort();
  }

  private static void answer(HttpRequest request, HttpResponse response, HttpContext context) {
    response.setEntity(new StringEntity(Bodies.COMPLETION, ContentType.APPLICATION_JSON));
  }
}
