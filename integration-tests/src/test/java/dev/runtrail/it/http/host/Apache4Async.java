package dev.runtrail.it.http.host;

import static dev.runtrail.it.http.host.Quirks.Quirk.CLOSE_CANCELS;
import static dev.runtrail.it.http.host.Quirks.Quirk.NO_HTTP2;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import org.apache.http.HttpResponse;
import org.apache.http.impl.client.LaxRedirectStrategy;
import org.apache.http.impl.nio.client.CloseableHttpAsyncClient;
import org.apache.http.impl.nio.client.HttpAsyncClients;
import org.apache.http.nio.IOControl;
import org.apache.http.nio.client.methods.AsyncByteConsumer;
import org.apache.http.nio.client.methods.HttpAsyncMethods;
import org.apache.http.protocol.HttpContext;

@Quirks({NO_HTTP2, CLOSE_CANCELS})
public final class Apache4Async implements Client {
  private final CloseableHttpAsyncClient client;

  public Apache4Async() {
    this(
        HttpAsyncClients.custom()
            .useSystemProperties()
            .setRedirectStrategy(new LaxRedirectStrategy())
            .build());
  }

  Apache4Async(CloseableHttpAsyncClient client) {
    this.client = client;
    client.start();
  }

  @Override
  public Reply send(Request request, Consumer<Runnable> cancellable) throws Exception {
    Streaming consumer = new Streaming();
    Future<Void> call =
        client.execute(HttpAsyncMethods.create(Apache4.build(request)), consumer, null);
    consumer.body.onClose = () -> call.cancel(true);
    cancellable.accept(consumer.body.onClose);
    return consumer.reply.get();
  }

  private static final class Streaming extends AsyncByteConsumer<Void> {
    final CompletableFuture<Reply> reply = new CompletableFuture<>();
    final Pipe body = new Pipe();

    @Override
    protected void onResponseReceived(HttpResponse response) {
      reply.complete(new Reply(response.getStatusLine().getStatusCode(), body));
    }

    @Override
    protected void onByteReceived(ByteBuffer piece, IOControl control) throws IOException {
      body.add(piece);
    }

    @Override
    protected Void buildResult(HttpContext context) throws IOException {
      body.end();
      return null;
    }

    /** After the end of the body, a failure goes unread. */
    @Override
    protected void releaseResources() {
      reply.completeExceptionally(getException() == null ? new IOException() : getException());
      body.fail();
    }
  }
}
