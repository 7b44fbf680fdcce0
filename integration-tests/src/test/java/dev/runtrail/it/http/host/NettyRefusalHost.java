package dev.runtrail.it.http.host;

import static dev.runtrail.it.http.host.NettyEcho.direct;
import static dev.runtrail.it.http.host.NettyEcho.post;

import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import reactor.core.publisher.Mono;
import reactor.netty.http.HttpProtocol;
import reactor.netty.http.client.HttpClient;

/** Loses its log while connections are open, then tries each. */
@SuppressWarnings("FutureReturnValueIgnored")
public final class NettyRefusalHost {
  private NettyRefusalHost() {}

  public static void main(String[] args) throws Exception {
    NettyEcho echo = new NettyEcho();
    Channel http1 = echo.connect(echo.address);
    HttpClient http2 = echo.client.protocol(HttpProtocol.H2C);
    BlockingQueue<String> sibling = new LinkedBlockingQueue<>();
    echo.events.tryEmitNext("before").orThrow();
    http2
        .get()
        .uri("/stream")
        .responseContent()
        .asString()
        .subscribe(sibling::add, cause -> sibling.add("failed"));
    System.out.println("sibling: " + sibling.take());

    LimitsHost.loseLog();

    ByteBuf body = direct("refused");
    System.out.println("HTTP/1.1: " + http1.writeAndFlush(post(body)).await().cause().getCause());
    http1.closeFuture().await();
    System.out.println("references: " + body.refCnt());

    ByteBuf frame = direct("refused");
    System.out.println("HTTP/2: " + failure(http2.post().send(Mono.just(frame)).response()));
    echo.events.tryEmitNext("after").orThrow();
    System.out.println("sibling: " + sibling.take());
    System.out.println("references: " + frame.refCnt());
    System.out.println("new connection: " + failure(echo.client.get().response()));
    System.exit(0);
  }

  private static String failure(Mono<?> call) {
    return call.map(response -> "sent").onErrorResume(cause -> Mono.just(cause.toString())).block();
  }
}
