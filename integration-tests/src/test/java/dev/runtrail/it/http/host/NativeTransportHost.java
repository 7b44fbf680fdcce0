package dev.runtrail.it.http.host;

import io.netty.bootstrap.Bootstrap;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelOption;
import io.netty.channel.IoHandlerFactory;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.EpollDatagramChannel;
import io.netty.channel.epoll.EpollDomainSocketChannel;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.epoll.EpollSocketChannel;
import io.netty.channel.unix.DomainSocketAddress;
import io.netty.channel.uring.IoUring;
import io.netty.channel.uring.IoUringDatagramChannel;
import io.netty.channel.uring.IoUringDomainSocketChannel;
import io.netty.channel.uring.IoUringIoHandler;
import io.netty.channel.uring.IoUringSocketChannel;
import io.netty.handler.logging.LoggingHandler;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/** Arguments: an open port and a closed one. Prints each transport that it could use. */
@SuppressWarnings({"AddressSelection", "FutureReturnValueIgnored"})
public final class NativeTransportHost {
  private NativeTransportHost() {}

  public static void main(String[] ports) throws Exception {
    SocketAddress open = new InetSocketAddress("127.0.0.1", Integer.parseInt(ports[0]));
    SocketAddress closed = new InetSocketAddress("127.0.0.1", Integer.parseInt(ports[1]));
    ServerSocketChannel.open(StandardProtocolFamily.UNIX)
        .bind(UnixDomainSocketAddress.of("socket"));
    if (Epoll.isAvailable()) {
      System.out.println("epoll");
      Bootstrap epoll = on(EpollIoHandler.newFactory());
      connect(epoll, EpollSocketChannel.class, EpollDomainSocketChannel.class, open, closed);
      epoll.clone().channel(EpollDatagramChannel.class).connect(open).sync();
    }
    if (IoUring.isAvailable()) {
      System.out.println("io_uring");
      Bootstrap uring = on(IoUringIoHandler.newFactory());
      connect(uring, IoUringSocketChannel.class, IoUringDomainSocketChannel.class, open, closed);
      uring.clone().channel(IoUringDatagramChannel.class).connect(open).sync();
    }
    Files.delete(Path.of("socket"));
    System.exit(0);
  }

  private static Bootstrap on(IoHandlerFactory transport) {
    return new Bootstrap()
        .group(new MultiThreadIoEventLoopGroup(1, transport))
        .handler(new LoggingHandler());
  }

  private static void connect(
      Bootstrap plain,
      Class<? extends Channel> tcp,
      Class<? extends Channel> unix,
      SocketAddress open,
      SocketAddress closed)
      throws InterruptedException {
    Channel channel = plain.clone().channel(tcp).connect(open).sync().channel();
    System.err.println(channel.connect(closed).await().cause().getClass());
    System.err.println(plain.clone().channel(tcp).connect(closed).await().cause());
    plain.clone().channel(unix).connect(new DomainSocketAddress("socket")).sync();
    System.err.println(
        plain.clone().channel(unix).connect(new DomainSocketAddress("absent")).await().cause());

    Channel fast =
        plain
            .clone()
            .channel(tcp)
            .option(ChannelOption.TCP_FASTOPEN_CONNECT, true)
            .register()
            .sync()
            .channel();
    fast.write(Unpooled.directBuffer().writeLong(0));
    fast.connect(open).sync();
  }
}
