package dev.runtrail.it.http.host;

import java.io.InputStream;
import java.net.URI;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.reactivestreams.Publisher;
import org.reactivestreams.Subscriber;
import reactor.core.publisher.Flux;
import software.amazon.awssdk.http.Protocol;
import software.amazon.awssdk.http.ProtocolNegotiation;
import software.amazon.awssdk.http.SdkHttpMethod;
import software.amazon.awssdk.http.SdkHttpRequest;
import software.amazon.awssdk.http.SdkHttpResponse;
import software.amazon.awssdk.http.async.AsyncExecuteRequest;
import software.amazon.awssdk.http.async.SdkAsyncHttpClient;
import software.amazon.awssdk.http.async.SdkAsyncHttpResponseHandler;
import software.amazon.awssdk.http.async.SdkHttpContentPublisher;
import software.amazon.awssdk.http.nio.netty.NettyNioAsyncHttpClient;
import software.amazon.awssdk.http.nio.netty.ProxyConfiguration;
import software.amazon.awssdk.http.nio.netty.SdkEventLoopGroup;

/** The AWS SDK's asynchronous transport. Being below the SDK, it looks for no credentials. */
@Quirks(Quirks.Quirk.CLOSE_CANCELS)
@SuppressWarnings("FutureReturnValueIgnored")
public final class AwsNetty implements Client {
  private final boolean isProxied = Netty.proxy() != null;
  private final Netty prober = new Netty();
  private final SdkEventLoopGroup loop = SdkEventLoopGroup.builder().numberOfThreads(1).build();
  private final SdkAsyncHttpClient http1 = builder().build();
  private final SdkAsyncHttpClient http2 =
      builder().protocol(Protocol.HTTP2).protocolNegotiation(ProtocolNegotiation.ALPN).build();
  private final Map<Integer, Boolean> http2ByPort = new HashMap<>();

  private NettyNioAsyncHttpClient.Builder builder() {
    return NettyNioAsyncHttpClient.builder()
        .eventLoopGroup(loop)
        .readTimeout(Duration.ZERO)
        .proxyConfiguration(
            ProxyConfiguration.builder().useEnvironmentVariableValues(false).build());
  }

  @Override
  public Reply send(Request request, Consumer<Runnable> cancellable) throws Exception {
    URI uri = request.uriWithoutUser();
    SdkHttpRequest.Builder head =
        SdkHttpRequest.builder().uri(uri).method(SdkHttpMethod.fromValue(request.method()));
    request.headers().forEach(head::putHeader);
    if (request.body() instanceof InputStream) {
      head.putHeader("Transfer-Encoding", "chunked");
    } else if (request.body() instanceof byte[] whole) {
      head.putHeader("Content-Length", "" + whole.length);
    }
    Handler handler = new Handler();
    // The SDK knows each service's protocol beforehand, and falls back on no other.
    boolean isHttp2 =
        !isProxied
            && uri.getScheme().equals("https")
            && http2ByPort.computeIfAbsent(uri.getPort(), port -> prober.offersHttp2(uri));
    CompletableFuture<Void> call =
        (isHttp2 ? http2 : http1)
            .execute(
                AsyncExecuteRequest.builder()
                    .request(head.build())
                    .requestContentPublisher(new Content(request.pieces()))
                    .responseHandler(handler)
                    .build());
    handler.body.pipe.onClose =
        () -> {
          if (!handler.body.ended && call.cancel(true)) {
            // It tells of the failure first, and then closes the channel.
            handler.failed.join();
            loop.eventLoopGroup().submit(() -> {}).awaitUninterruptibly();
          }
        };
    cancellable.accept(() -> call.cancel(true));
    return handler.body.reply.get();
  }

  private record Content(List<byte[]> pieces) implements SdkHttpContentPublisher {
    @Override
    public Optional<Long> contentLength() {
      return Optional.empty();
    }

    @Override
    public void subscribe(Subscriber<? super ByteBuffer> subscriber) {
      Flux.fromIterable(pieces).map(ByteBuffer::wrap).subscribe(subscriber);
    }
  }

  private static final class Handler implements SdkAsyncHttpResponseHandler {
    final PipeSubscriber body = new PipeSubscriber();
    final CompletableFuture<Throwable> failed = new CompletableFuture<>();

    @Override
    public void onHeaders(SdkHttpResponse response) {
      body.reply.complete(new Reply(response.statusCode(), body.pipe));
    }

    @Override
    public void onStream(Publisher<ByteBuffer> stream) {
      stream.subscribe(body);
    }

    @Override
    public void onError(Throwable cause) {
      body.onError(cause);
      failed.complete(cause);
    }
  }
}
