package dev.runtrail.it.http.host;

import io.netty.bootstrap.Bootstrap;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.codec.http.DefaultFullHttpRequest;
import io.netty.handler.codec.http.DefaultHttpContent;
import io.netty.handler.codec.http.DefaultHttpRequest;
import io.netty.handler.codec.http.HttpClientCodec;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.handler.codec.http2.Http2FrameCodec;
import io.netty.handler.codec.http2.Http2FrameCodecBuilder;
import io.netty.handler.codec.http2.Http2MultiplexHandler;
import io.netty.handler.codec.http2.Http2StreamChannelBootstrap;
import io.netty.handler.codec.http2.Http2StreamFrameToHttpObjectCodec;
import io.netty.handler.proxy.HttpProxyHandler;
import io.netty.handler.ssl.ApplicationProtocolConfig;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslHandler;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** Netty's own codecs on JDK sockets. Uses only what versions 4.1 and 4.2 share. */
@SuppressWarnings({"AddressSelection", "deprecation", "FutureReturnValueIgnored"})
@Quirks(Quirks.Quirk.CONNECTS_FIRST)
public final class Netty implements Client {
  private final EventLoopGroup loop = new NioEventLoopGroup(1);

  private final SocketAddress proxy = proxy();

  /** By port: each HTTP/2 connection, and an HTTP/1.1 connection while it is idle. */
  private final Map<Integer, Channel> reusable = new ConcurrentHashMap<>();

  @Override
  public Reply send(Request request, Consumer<Runnable> cancellable) throws Exception {
    URI uri = request.uriWithoutUser();
    Channel kept = reusable.remove(uri.getPort());
    Channel connection = kept != null && kept.isActive() ? kept : connect(uri);
    Runnable keep = () -> reusable.put(uri.getPort(), connection);
    Channel channel;
    NettyResponse response;
    if (connection.pipeline().get(Http2FrameCodec.class) == null) {
      channel = connection;
      response = new NettyResponse(channel, keep);
    } else {
      keep.run();
      ChannelHandler codec = new Http2StreamFrameToHttpObjectCodec(false);
      channel = new Http2StreamChannelBootstrap(connection).handler(codec).open().get();
      response = new NettyResponse(channel, () -> {});
    }
    cancellable.accept(channel::close);
    List<Object> messages = messages(request);
    channel.eventLoop().execute(() -> response.awaitAfter(messages));
    return response.reply.get();
  }

  static SocketAddress proxy() {
    Integer port = Integer.getInteger("http.proxyPort");
    return port == null ? null : new InetSocketAddress(System.getProperty("http.proxyHost"), port);
  }

  boolean offersHttp2(URI uri) {
    try {
      return connect(uri).pipeline().get(Http2FrameCodec.class) != null;
    } catch (Exception e) {
      return false;
    }
  }

  private Channel connect(URI uri) throws Exception {
    boolean isPlain = uri.getScheme().equals("http");
    ChannelHandler first =
        proxy == null || isPlain ? new ChannelInboundHandlerAdapter() : new HttpProxyHandler(proxy);
    Bootstrap bootstrap =
        new Bootstrap().group(loop).channel(NioSocketChannel.class).handler(first);
    ChannelFuture connecting =
        proxy != null && isPlain
            ? bootstrap.connect(proxy)
            : bootstrap.connect(uri.getHost(), uri.getPort());
    connecting.get();
    Channel channel = connecting.channel();
    if (isPlain) {
      channel.pipeline().addLast(new HttpClientCodec());
      return channel;
    }
    SslHandler tls = tls().newHandler(channel.alloc(), uri.getHost(), uri.getPort());
    CompletableFuture<Channel> ready = new CompletableFuture<>();
    tls.handshakeFuture()
        .addListener(
            handshake -> {
              if (!handshake.isSuccess()) {
                ready.completeExceptionally(handshake.cause());
              } else if ("h2".equals(tls.applicationProtocol())) {
                channel
                    .pipeline()
                    .addLast(
                        Http2FrameCodecBuilder.forClient().build(),
                        new Http2MultiplexHandler(new ChannelInboundHandlerAdapter()));
              } else {
                channel.pipeline().addLast(new HttpClientCodec());
              }
              ready.complete(channel);
            });
    channel.eventLoop().execute(() -> channel.pipeline().addLast(tls, new UnheardFailures()));
    return ready.get();
  }

  /** The handshake's future tells of its failure, which Netty would otherwise log too. */
  private static final class UnheardFailures extends ChannelInboundHandlerAdapter {
    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
      if (context.pipeline().get(NettyResponse.class) != null) {
        context.fireExceptionCaught(cause);
      }
    }
  }

  private static SslContext tls() throws IOException {
    return SslContextBuilder.forClient()
        .applicationProtocolConfig(
            new ApplicationProtocolConfig(
                ApplicationProtocolConfig.Protocol.ALPN,
                ApplicationProtocolConfig.SelectorFailureBehavior.NO_ADVERTISE,
                ApplicationProtocolConfig.SelectedListenerFailureBehavior.ACCEPT,
                "h2",
                "http/1.1"))
        .build();
  }

  private List<Object> messages(Request request) throws IOException {
    HttpMethod method = HttpMethod.valueOf(request.method());
    URI uri = request.uriWithoutUser();
    boolean asksProxy = proxy != null && uri.getScheme().equals("http");
    String target = asksProxy ? uri.toString() : uri.toString().replaceFirst(".*?//[^/]*", "");
    List<Object> messages = new ArrayList<>();
    HttpRequest head;
    if (request.body() instanceof InputStream) {
      head = new DefaultHttpRequest(HttpVersion.HTTP_1_1, method, target);
      HttpUtil.setTransferEncodingChunked(head, true);
      request
          .pieces()
          .forEach(it -> messages.add(new DefaultHttpContent(Unpooled.wrappedBuffer(it))));
      messages.add(LastHttpContent.EMPTY_LAST_CONTENT);
    } else {
      byte[] body = request.body() == null ? new byte[0] : (byte[]) request.body();
      head =
          new DefaultFullHttpRequest(
              HttpVersion.HTTP_1_1, method, target, Unpooled.wrappedBuffer(body));
      HttpUtil.setContentLength(head, body.length);
    }
    head.headers().set("Host", uri.getAuthority());
    request.headers().forEach(head.headers()::set);
    messages.add(0, head);
    return messages;
  }
}
