package dev.runtrail.it.http.host;

import java.io.InputStream;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** {@code HttpClient.send}, which an interrupt cancels. */
public class JdkClient implements Client {
  /** {@code sendAsync}, cancelled through a derived future. */
  public static final class Async extends JdkClient {
    @Override
    public Reply send(Request request, Consumer<Runnable> cancellable) throws Exception {
      CompletableFuture<Reply> reply =
          client
              .sendAsync(build(request), BodyHandlers.ofInputStream())
              .thenApply(JdkClient::reply);
      cancellable.accept(() -> reply.cancel(true));
      return reply.get();
    }
  }

  final HttpClient client =
      HttpClient.newBuilder()
          .followRedirects(HttpClient.Redirect.ALWAYS)
          .authenticator(new Password())
          .build();

  @Override
  public Reply send(Request request, Consumer<Runnable> cancellable) throws Exception {
    cancellable.accept(Thread.currentThread()::interrupt);
    return reply(client.send(build(request), BodyHandlers.ofInputStream()));
  }

  private static Reply reply(HttpResponse<InputStream> response) {
    return new Reply(response.statusCode(), response.body());
  }

  private static HttpRequest build(Request request) {
    HttpRequest.Builder builder = HttpRequest.newBuilder(request.uri());
    request.headers().forEach(builder::header);
    return builder.method(request.method(), publisher(request.body())).build();
  }

  private static BodyPublisher publisher(Object body) {
    if (body instanceof InputStream once) {
      return BodyPublishers.ofInputStream(() -> once);
    }
    return body == null ? BodyPublishers.noBody() : BodyPublishers.ofByteArray((byte[]) body);
  }
}
