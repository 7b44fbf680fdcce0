package dev.runtrail.it.http.host;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.resolver.DefaultAddressResolverGroup;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Consumer;
import org.reactivestreams.Publisher;
import reactor.core.publisher.Flux;
import reactor.netty.http.HttpProtocol;
import reactor.netty.http.client.HttpClient;

/** On a native transport where there is one, following redirects itself. */
@SuppressWarnings("FutureReturnValueIgnored")
public final class ReactorNetty implements Client {
  private final HttpClient client =
      HttpClient.create()
          .resolver(DefaultAddressResolverGroup.INSTANCE)
          .protocol(HttpProtocol.HTTP11, HttpProtocol.H2)
          .proxyWithSystemProperties()
          .followRedirect(true);

  @Override
  public Reply send(Request request, Consumer<Runnable> cancellable) throws Exception {
    PipeSubscriber body = new PipeSubscriber();
    client
        .headers(headers -> request.headers().forEach(headers::add))
        .request(HttpMethod.valueOf(request.method()))
        .uri(request.uriWithoutUser())
        .send(content(request))
        .responseConnection(
            (response, connection) -> {
              body.pipe.onClose =
                  () -> {
                    if (!body.ended) {
                      body.cancel();
                      connection.channel().closeFuture().awaitUninterruptibly();
                    }
                  };
              body.reply.complete(new Reply(response.status().code(), body.pipe));
              return connection.inbound().receive().asByteBuffer();
            })
        .subscribe(body);
    cancellable.accept(body::cancel);
    return body.reply.get();
  }

  /** Reactor Netty states the length of a {@code Mono} only. */
  private static Publisher<ByteBuf> content(Request request) throws IOException {
    Flux<ByteBuf> pieces = Flux.fromIterable(request.pieces()).map(Unpooled::wrappedBuffer);
    return request.body() instanceof InputStream ? pieces : pieces.singleOrEmpty();
  }
}
