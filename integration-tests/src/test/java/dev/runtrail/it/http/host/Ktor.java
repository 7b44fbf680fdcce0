package dev.runtrail.it.http.host;

import static dev.runtrail.it.http.host.Quirks.Quirk.CANCEL_IS_LATE;
import static dev.runtrail.it.http.host.Quirks.Quirk.CLOSE_IS_LATE;
import static dev.runtrail.it.http.host.Quirks.Quirk.NO_HTTP2;

import io.ktor.client.HttpClient;
import io.ktor.client.HttpClientKt;
import io.ktor.client.engine.HttpClientEngineConfig;
import io.ktor.client.engine.HttpClientEngineFactory;
import io.ktor.client.engine.cio.CIO;
import io.ktor.client.request.HttpRequestBuilder;
import io.ktor.client.request.HttpRequestKt;
import io.ktor.client.statement.HttpResponse;
import io.ktor.client.statement.HttpStatement;
import io.ktor.http.HttpMethod;
import io.ktor.http.content.ByteArrayContent;
import io.ktor.http.content.OutgoingContent;
import io.ktor.utils.io.ByteChannelCtorKt;
import io.ktor.utils.io.ByteReadChannel;
import io.ktor.utils.io.jvm.javaio.BlockingKt;
import io.ktor.utils.io.jvm.javaio.ReadingKt;
import io.ktor.utils.io.pool.ByteArrayPoolKt;
import java.io.ByteArrayInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.URI;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import kotlin.Unit;
import kotlin.coroutines.EmptyCoroutineContext;
import kotlinx.coroutines.CompletableJob;
import kotlinx.coroutines.CoroutineStart;
import kotlinx.coroutines.Dispatchers;
import kotlinx.coroutines.GlobalScope;
import kotlinx.coroutines.JobKt;
import kotlinx.coroutines.future.FutureKt;

/** Ktor's client, streaming its response, on each engine. */
public abstract class Ktor implements Client {
  @Quirks({NO_HTTP2, CANCEL_IS_LATE})
  public static final class OnCio extends Ktor {
    public OnCio() {
      super(CIO.INSTANCE, engine -> {});
    }
  }

  @Quirks(CLOSE_IS_LATE)
  public static final class OnApache5 extends Ktor {
    public OnApache5() {
      super(
          io.ktor.client.engine.apache5.Apache5.INSTANCE,
          engine ->
              engine.customizeClient(
                  builder -> {
                    SureCancel.addTo(builder).setRetryStrategy(Apache5.RETRY_AT_ONCE);
                    return Unit.INSTANCE;
                  }));
    }
  }

  private final HttpClient client;

  <T extends HttpClientEngineConfig> Ktor(HttpClientEngineFactory<T> factory, Consumer<T> setUp) {
    Proxy proxy = ProxySelector.getDefault().select(URI.create("http://127.0.0.1")).get(0);
    client =
        HttpClientKt.HttpClient(
            factory,
            config -> {
              config.engine(
                  engine -> {
                    engine.setProxy(proxy.type() == Proxy.Type.DIRECT ? null : proxy);
                    setUp.accept(engine);
                    return Unit.INSTANCE;
                  });
              return Unit.INSTANCE;
            });
  }

  @Override
  public Reply send(Request request, Consumer<Runnable> cancellable) throws Exception {
    HttpRequestBuilder builder = new HttpRequestBuilder();
    builder.setMethod(new HttpMethod(request.method()));
    HttpRequestKt.url(builder, request.uriWithoutUser().toString());
    request.headers().forEach(builder.getHeaders()::append);
    if (request.body() instanceof InputStream once) {
      builder.setBody(
          new OutgoingContent.ReadChannelContent() {
            @Override
            public ByteReadChannel readFrom() {
              // Over HTTP/2, Ktor's Apache engine can miss the news that a channel has filled.
              if (once instanceof ByteArrayInputStream ready) {
                byte[] bytes = ready.readAllBytes();
                return ByteChannelCtorKt.ByteReadChannel(bytes, 0, bytes.length);
              }
              return ReadingKt.toByteReadChannelWithArrayPool(
                  once, Dispatchers.getIO(), ByteArrayPoolKt.getByteArrayPool());
            }
          });
    } else if (request.body() instanceof byte[] bytes) {
      builder.setBody(new ByteArrayContent(bytes, null, null));
    }
    CompletableFuture<HttpResponse> call =
        FutureKt.future(
            GlobalScope.INSTANCE,
            EmptyCoroutineContext.INSTANCE,
            CoroutineStart.DEFAULT,
            (scope, next) -> new HttpStatement(builder, client).fetchStreamingResponse(next));
    cancellable.accept(() -> call.cancel(true));
    HttpResponse response = call.get();
    CompletableJob job = (CompletableJob) JobKt.getJob(response.getCoroutineContext());
    return new Reply(response.getStatus().getValue(), new Steady(response.getRawContent(), job));
  }

  /** A failure's own stack is that of whichever coroutine met it first. */
  private static final class Steady extends FilterInputStream {
    private final ByteReadChannel body;
    private final CompletableJob job;

    Steady(ByteReadChannel body, CompletableJob job) {
      super(BlockingKt.toInputStream(body, null));
      this.body = body;
      this.job = job;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
      try {
        int count = length == 0 ? 0 : super.read(bytes, offset, length);
        if (count < 0 && body.getClosedCause() != null) {
          // Ktor's stream reports a failure only if it was waiting when that came.
          throw new IOException(body.getClosedCause());
        } else if (count < 0) {
          job.complete(); // As Ktor's own callers do.
        }
        return count;
      } catch (Exception e) {
        throw new IOException(e);
      }
    }
  }
}
