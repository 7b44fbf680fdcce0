package dev.runtrail.it.http.host;

import static dev.runtrail.it.http.host.Quirks.Quirk.CLOSE_CANCELS;

import java.io.IOException;
import java.io.InputStream;
import java.net.ProxySelector;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import org.apache.hc.client5.http.impl.async.CloseableHttpAsyncClient;
import org.apache.hc.client5.http.impl.async.HttpAsyncClients;
import org.apache.hc.client5.http.impl.routing.SystemDefaultRoutePlanner;
import org.apache.hc.core5.concurrent.FutureCallback;
import org.apache.hc.core5.http.EntityDetails;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpResponse;
import org.apache.hc.core5.http.nio.AsyncEntityProducer;
import org.apache.hc.core5.http.nio.AsyncResponseConsumer;
import org.apache.hc.core5.http.nio.CapacityChannel;
import org.apache.hc.core5.http.nio.entity.AsyncEntityProducers;
import org.apache.hc.core5.http.nio.entity.BasicAsyncEntityProducer;
import org.apache.hc.core5.http.nio.support.AsyncRequestBuilder;
import org.apache.hc.core5.http.protocol.HttpContext;
import org.apache.hc.core5.http2.config.H2Config;

@Quirks(CLOSE_CANCELS)
public final class Apache5Async implements Client {
  private final CloseableHttpAsyncClient client;

  public Apache5Async() {
    client =
        SureCancel.addTo(HttpAsyncClients.custom())
            // The client would send larger frames than the server allows.
            .setH2Config(H2Config.custom().setMaxFrameSize(16_384).build())
            .setRoutePlanner(new SystemDefaultRoutePlanner(ProxySelector.getDefault()))
            .setDefaultCredentialsProvider(Apache5.PASSWORD)
            .setRetryStrategy(Apache5.RETRY_AT_ONCE)
            .build();
    client.start();
  }

  @Override
  public Reply send(Request request, Consumer<Runnable> cancellable) throws Exception {
    AsyncRequestBuilder builder =
        AsyncRequestBuilder.create(request.method()).setUri(request.uriWithoutUser());
    request.headers().forEach(builder::addHeader);
    Streaming consumer = new Streaming();
    Future<Void> call =
        client.execute(builder.setEntity(entity(request.body())).build(), consumer, null);
    consumer.body.onClose = () -> call.cancel(true);
    cancellable.accept(consumer.body.onClose);
    return consumer.reply.get();
  }

  private static AsyncEntityProducer entity(Object body) throws IOException {
    if (body instanceof InputStream once) {
      return new BasicAsyncEntityProducer(once.readAllBytes(), null, /* chunked= */ true);
    }
    return body == null ? null : AsyncEntityProducers.create((byte[]) body, null);
  }

  private static final class Streaming implements AsyncResponseConsumer<Void> {
    final CompletableFuture<Reply> reply = new CompletableFuture<>();
    final Pipe body = new Pipe();

    @Override
    public void consumeResponse(
        HttpResponse response, EntityDetails entity, HttpContext context, FutureCallback<Void> done)
        throws IOException {
      reply.complete(new Reply(response.getCode(), body));
      if (entity == null) {
        body.end();
      }
    }

    @Override
    public void updateCapacity(CapacityChannel channel) throws IOException {
      channel.update(1 << 20);
    }

    @Override
    public void consume(ByteBuffer piece) throws IOException {
      body.add(piece);
    }

    @Override
    public void streamEnd(List<? extends Header> trailers) throws IOException {
      body.end();
    }

    @Override
    public void failed(Exception cause) {
      reply.completeExceptionally(cause);
      body.fail();
    }

    @Override
    public void informationResponse(HttpResponse response, HttpContext context) {}

    @Override
    public void releaseResources() {}
  }
}
