package dev.runtrail.it.http.host;

import static dev.runtrail.it.http.host.NettyEcho.direct;
import static dev.runtrail.it.http.host.NettyEcho.post;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.DefaultFileRegion;
import io.netty.channel.FileRegion;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.http.DefaultLastHttpContent;
import io.netty.handler.codec.http.HttpClientCodec;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.handler.timeout.ReadTimeoutHandler;
import java.net.InetSocketAddress;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import reactor.core.publisher.Mono;
import reactor.netty.http.HttpProtocol;
import reactor.netty.http.client.HttpClient;

/** Sends bodies in each form that Netty has. */
@SuppressWarnings({"AddressSelection", "FutureReturnValueIgnored"})
public final class NettyMessagesHost {
  private final NettyEcho echo = new NettyEcho();
  private final Channel channel = echo.connect(echo.address);

  private NettyMessagesHost() throws InterruptedException {}

  public static void main(String[] args) throws Exception {
    NettyMessagesHost host = new NettyMessagesHost();
    host.pipeline();
    host.awaitContinue();
    host.sendFiles();
    host.upgrade();
    host.readToClose();
    host.timeOut();
    new EmbeddedChannel(new HttpClientCodec()).writeOutbound(post(direct("in memory")));
    System.exit(0);
  }

  private void pipeline() throws InterruptedException {
    ByteBuf composite =
        Unpooled.wrappedBuffer(direct("--compo"), Unpooled.copiedBuffer("site", UTF_8));
    ByteBuf direct = direct("direct");
    channel.write(post(composite.skipBytes(2)));
    channel.write(post(direct));
    send(3, post(10), direct("bare "), new DefaultLastHttpContent(direct("parts").asReadOnly()));
    System.out.println(composite.refCnt() + " " + direct.refCnt());
  }

  private void awaitContinue() throws InterruptedException {
    HttpRequest head = post(9);
    HttpUtil.set100ContinueExpected(head, true);
    send(1, head);
    send(1, new DefaultLastHttpContent(direct("continued")));
  }

  private void sendFiles() throws Exception {
    Path file = Files.writeString(Path.of("upload"), "..opened..unopened..");
    FileRegion opened = new DefaultFileRegion(FileChannel.open(file), 2, 6);
    send(1, post(6), opened, LastHttpContent.EMPTY_LAST_CONTENT);
    send(
        1,
        post(8),
        new DefaultFileRegion(file.toFile(), 10, 8),
        LastHttpContent.EMPTY_LAST_CONTENT);

    FileRegion inner = new DefaultFileRegion(file.toFile(), 0, 2);
    Object foreign =
        java.lang.reflect.Proxy.newProxyInstance(
            getClass().getClassLoader(),
            new Class<?>[] {FileRegion.class},
            (self, method, arguments) -> {
              Object result = method.invoke(inner, arguments);
              return result instanceof FileRegion ? self : result;
            });
    send(1, post(2), foreign, LastHttpContent.EMPTY_LAST_CONTENT);
  }

  private void upgrade() {
    HttpClient client = echo.client.protocol(HttpProtocol.HTTP11, HttpProtocol.H2C);
    for (String text : List.of("upgraded", "second")) {
      System.out.println(
          client
              .post()
              .send(Mono.just(direct(text)))
              .responseSingle((head, body) -> body.asString().map(it -> head.version() + " " + it))
              .block());
    }
  }

  private void readToClose() throws Exception {
    RawServer server = new RawServer("HTTP/1.1 200 OK\r\n\r\nno length");
    echo.connect(new InetSocketAddress("127.0.0.1", server.uri.getPort()))
        .writeAndFlush(post(Unpooled.EMPTY_BUFFER));
    server.socket().close();
    System.out.println(echo.answers.take());
  }

  private void timeOut() throws Exception {
    RawServer server = new RawServer("HTTP/1.1 200 OK\r\nContent-Length: 99\r\n\r\nstalled");
    Channel stalled = echo.connect(new InetSocketAddress("127.0.0.1", server.uri.getPort()));
    stalled
        .pipeline()
        .addBefore(
            stalled.pipeline().context(HttpObjectAggregator.class).name(),
            null,
            new ChannelInboundHandlerAdapter() {
              @Override
              public void channelRead(ChannelHandlerContext context, Object message) {
                if (message instanceof HttpContent) {
                  context.pipeline().addFirst(new ReadTimeoutHandler(1, TimeUnit.MILLISECONDS));
                }
              }
            });
    stalled.writeAndFlush(post(Unpooled.EMPTY_BUFFER));
    System.out.println(echo.answers.take());
  }

  private void send(int answers, Object... messages) throws InterruptedException {
    List.of(messages).forEach(channel::write);
    channel.flush();
    for (int i = 0; i < answers; i++) {
      System.out.println(echo.answers.take());
    }
  }
}
