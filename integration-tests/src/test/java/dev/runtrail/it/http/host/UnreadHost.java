package dev.runtrail.it.http.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.handler.codec.http.DefaultHttpRequest;
import io.netty.handler.codec.http.DefaultLastHttpContent;
import io.netty.handler.codec.http.HttpClientCodec;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.resolver.DefaultAddressResolverGroup;
import io.netty.resolver.NoopAddressResolverGroup;
import reactor.netty.Connection;
import reactor.netty.http.client.HttpClient;
import reactor.netty.tcp.TcpClient;
import reactor.netty.transport.ProxyProvider;

/** Sends what an exchange's record cannot show. Its last argument is a proxy's port. */
public final class UnreadHost {
  private static final String ANSWER = "HTTP/1.1 202 Accepted\r\nContent-Length: 0\r\n\r\n";

  private UnreadHost() {}

  public static void main(String[] arguments) throws Exception {
    int proxy = Integer.parseInt(arguments[1]);
    HttpClient http = HttpClient.create().resolver(DefaultAddressResolverGroup.INSTANCE);
    http.proxy(to -> via(to, proxy)).get().uri(new RawServer(ANSWER).uri).response().block();
    int other = new RawServer().uri.getPort();
    tcp(other).proxy(to -> via(to, proxy)).connectNow();
    System.out.print(other);

    uploadAfterTheAnswer();
    // With no resolver the connect fails in the JVM, and no name is looked up.
    http.resolver(NoopAddressResolverGroup.INSTANCE)
        .get()
        .uri("http://user:hunter2@127.0.0.1:" + other)
        .response()
        .onErrorComplete()
        .block();
    System.exit(0);
  }

  private static void uploadAfterTheAnswer() throws Exception {
    Connection connection = tcp(new RawServer(ANSWER).uri.getPort()).connectNow();
    Channel channel = connection.addHandlerLast(new HttpClientCodec()).channel();
    HttpRequest request = new DefaultHttpRequest(HttpVersion.HTTP_1_1, HttpMethod.POST, "/");
    request.headers().set("Content-Length", 4);
    channel.writeAndFlush(request).sync();
    connection.inbound().receiveObject().toStream().iterator().next();
    channel.writeAndFlush(new DefaultLastHttpContent(Unpooled.copiedBuffer("late", UTF_8))).sync();
  }

  private static TcpClient tcp(int port) {
    return TcpClient.create()
        .resolver(DefaultAddressResolverGroup.INSTANCE)
        .host("127.0.0.1")
        .port(port);
  }

  private static void via(ProxyProvider.TypeSpec spec, int port) {
    spec.type(ProxyProvider.Proxy.HTTP).host("127.0.0.1").port(port);
  }
}
