package dev.runtrail.it.http.host;

import io.grpc.CallOptions;
import io.grpc.MethodDescriptor;
import io.grpc.StatusRuntimeException;
import io.grpc.netty.shaded.io.grpc.netty.NettyChannelBuilder;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.stub.ClientCalls;
import io.netty.channel.unix.DomainSocketAddress;
import io.netty.channel.unix.FileDescriptor;
import io.netty.resolver.DefaultAddressResolverGroup;
import java.io.IOException;
import java.io.InputStream;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.URI;
import java.net.http.WebSocket;
import java.util.function.Supplier;
import reactor.core.Disposable;
import reactor.core.publisher.Mono;
import reactor.netty.http.HttpProtocol;
import reactor.netty.http.client.HttpClient;

/** Talks in ways that no hook reads, beside hooked calls. Prints the ports of its two servers. */
@SuppressWarnings("AddressSelection")
public final class UnexplainedHost {
  private UnexplainedHost() {}

  public static void main(String[] args) throws Exception {
    NettyEcho echo = new NettyEcho();
    for (int i = 0; i < 2; i++) {
      echo.client.get().responseContent().blockLast();
    }
    overUnixSocket(echo);
    webSockets(echo);
    unseenNativeCalls();
    RelocatedNetty.get(echo.address);
    System.out.print(echo.address.getPort() + " " + grpc());
    System.exit(0);
  }

  private static void overUnixSocket(NettyEcho echo) {
    Supplier<SocketAddress> path = () -> new DomainSocketAddress("socket");
    echo.server().bindAddress(path).bindNow();
    HttpClient.create()
        .resolver(DefaultAddressResolverGroup.INSTANCE)
        .remoteAddress(path)
        .get()
        .responseContent()
        .blockLast();
  }

  private static void webSockets(NettyEcho echo) {
    echo.client
        .websocket()
        .uri("/socket")
        .handle(
            (in, out) ->
                out.sendString(Mono.just("message")).then().thenMany(in.receive().asString()))
        .blockFirst();
    URI uri = URI.create("ws://127.0.0.1:" + echo.address.getPort() + "/socket");
    java.net.http.HttpClient.newHttpClient()
        .newWebSocketBuilder()
        .buildAsync(uri, new WebSocket.Listener() {})
        .thenCompose(socket -> socket.sendText("message", true))
        .join();
  }

  private static void unseenNativeCalls() throws Exception {
    FileDescriptor.from("native").close();
    try (DatagramSocket silent = new DatagramSocket(0, InetAddress.getLoopbackAddress())) {
      Disposable quic =
          HttpClient.create()
              .resolver(DefaultAddressResolverGroup.INSTANCE)
              .protocol(HttpProtocol.HTTP3)
              .secure()
              .get()
              .uri("https://127.0.0.1:" + silent.getLocalPort())
              .response()
              .subscribe();
      silent.receive(new DatagramPacket(new byte[1], 1));
      quic.dispose();
    }
  }

  /** The server knows no method, and says so. */
  private static int grpc() throws IOException {
    int port =
        NettyServerBuilder.forAddress(new InetSocketAddress("127.0.0.1", 0))
            .build()
            .start()
            .getPort();
    MethodDescriptor.Marshaller<InputStream> raw =
        new MethodDescriptor.Marshaller<>() {
          @Override
          public InputStream stream(InputStream value) {
            return value;
          }

          @Override
          public InputStream parse(InputStream stream) {
            return stream;
          }
        };
    try {
      ClientCalls.blockingUnaryCall(
          NettyChannelBuilder.forAddress(new InetSocketAddress("127.0.0.1", port))
              .usePlaintext()
              .build(),
          MethodDescriptor.newBuilder(raw, raw)
              .setType(MethodDescriptor.MethodType.UNARY)
              .setFullMethodName("a/b")
              .build(),
          CallOptions.DEFAULT,
          InputStream.nullInputStream());
    } catch (StatusRuntimeException e) {
      System.err.println(e.getStatus().getCode());
    }
    return port;
  }
}
