package dev.runtrail.it.http.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.bootstrap.Bootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.codec.http.DefaultFullHttpRequest;
import io.netty.handler.codec.http.DefaultHttpRequest;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpClientCodec;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.resolver.DefaultAddressResolverGroup;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import reactor.core.publisher.Sinks;
import reactor.netty.http.HttpProtocol;
import reactor.netty.http.client.HttpClient;
import reactor.netty.http.server.HttpServer;

/** A Netty server inside the host, and bare channels to it. */
@SuppressWarnings({"AddressSelection", "deprecation", "FutureReturnValueIgnored"})
final class NettyEcho {
  /** What {@code /stream} sends. */
  final Sinks.Many<String> events = Sinks.many().replay().all();

  final BlockingQueue<String> answers = new LinkedBlockingQueue<>();
  final InetSocketAddress address;
  final HttpClient client;
  private final EventLoopGroup loop = new NioEventLoopGroup(1);

  NettyEcho() {
    int port = server().host("127.0.0.1").bindNow().port();
    address = new InetSocketAddress("127.0.0.1", port);
    client =
        HttpClient.create()
            .resolver(DefaultAddressResolverGroup.INSTANCE)
            .baseUrl("http://127.0.0.1:" + port);
  }

  HttpServer server() {
    return HttpServer.create()
        .protocol(HttpProtocol.HTTP11, HttpProtocol.H2C)
        .httpRequestDecoder(decoder -> decoder.h2cMaxContentLength(1 << 16))
        .route(
            routes ->
                routes
                    .ws("/socket", (in, out) -> out.send(in.receive().retain()))
                    .get("/stream", (in, out) -> out.sendString(events.asFlux()))
                    .route(any -> true, (in, out) -> out.send(in.receive().aggregate().retain())));
  }

  /** Each response's status and body, or a failure, goes to {@link #answers}. */
  Channel connect(SocketAddress remote) throws InterruptedException {
    Channel channel =
        new Bootstrap()
            .group(loop)
            .channel(NioSocketChannel.class)
            .handler(new HttpClientCodec())
            .connect(remote)
            .sync()
            .channel();
    channel
        .pipeline()
        .addLast(
            new HttpObjectAggregator(1 << 20),
            new SimpleChannelInboundHandler<FullHttpResponse>() {
              @Override
              protected void channelRead0(ChannelHandlerContext context, FullHttpResponse it) {
                answers.add(it.status().code() + " " + it.content().toString(UTF_8));
              }

              @Override
              public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
                context.close();
                answers.add(cause.toString());
              }
            });
    return channel;
  }

  static HttpRequest post(long length) {
    HttpRequest head = new DefaultHttpRequest(HttpVersion.HTTP_1_1, HttpMethod.POST, "/");
    head.headers().set("Host", "elsewhere.example").set("Content-Length", length);
    return head;
  }

  static FullHttpRequest post(ByteBuf body) {
    HttpRequest head = post(body.readableBytes());
    FullHttpRequest whole =
        new DefaultFullHttpRequest(head.protocolVersion(), head.method(), head.uri(), body);
    whole.headers().set(head.headers());
    return whole;
  }

  static ByteBuf direct(String text) {
    return Unpooled.directBuffer().writeBytes(text.getBytes(UTF_8));
  }
}
