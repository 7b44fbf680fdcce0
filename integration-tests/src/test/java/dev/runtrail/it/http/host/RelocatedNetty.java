package dev.runtrail.it.http.host;

import io.grpc.netty.shaded.io.netty.bootstrap.Bootstrap;
import io.grpc.netty.shaded.io.netty.channel.epoll.EpollEventLoopGroup;
import io.grpc.netty.shaded.io.netty.channel.epoll.EpollSocketChannel;
import io.grpc.netty.shaded.io.netty.handler.codec.http.DefaultFullHttpRequest;
import io.grpc.netty.shaded.io.netty.handler.codec.http.HttpClientCodec;
import io.grpc.netty.shaded.io.netty.handler.codec.http.HttpMethod;
import io.grpc.netty.shaded.io.netty.handler.codec.http.HttpVersion;
import java.net.SocketAddress;

/** An HTTP client made from gRPC's relocated copy of Netty, on its native transport. */
final class RelocatedNetty {
  private RelocatedNetty() {}

  @SuppressWarnings({"deprecation", "FutureReturnValueIgnored"})
  static void get(SocketAddress server) throws InterruptedException {
    new Bootstrap()
        .group(new EpollEventLoopGroup(1))
        .channel(EpollSocketChannel.class)
        .handler(new HttpClientCodec())
        .connect(server)
        .sync()
        .channel()
        .writeAndFlush(new DefaultFullHttpRequest(HttpVersion.HTTP_1_1, HttpMethod.GET, "/"))
        .sync();
  }
}
