package dev.runtrail.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.runtrail.it.harness.Host;
import dev.runtrail.it.harness.Jdk;
import dev.runtrail.it.harness.OnEveryJdk;
import dev.runtrail.log.NetConnect;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketAddress;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.AsynchronousSocketChannel;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;

class ConnectionsIT {
  private static final int ROUTES = 6;

  @TempDir Path scratch;

  static final class Connector {
    interface Route {
      void connect(SocketAddress remote) throws Exception;
    }

    public static void main(String[] ports) throws Exception {
      List<Route> routes =
          List.of(
              remote -> new Socket().connect(remote),
              remote -> new Socket().connect(remote, 60_000),
              SocketChannel::open,
              remote -> SocketChannel.open().socket().connect(remote, 60_000),
              Connector::connectWithoutBlocking,
              remote -> AsynchronousSocketChannel.open().connect(remote).get());
      byte[] loopback = {127, 0, 0, 1};
      SocketAddress open =
          new InetSocketAddress(InetAddress.getByAddress(loopback), Integer.parseInt(ports[0]));
      SocketAddress closed =
          new InetSocketAddress(
              InetAddress.getByAddress("db", loopback), Integer.parseInt(ports[1]));
      for (Route route : routes) {
        route.connect(open);
        try {
          route.connect(closed);
        } catch (Exception e) {
          System.out.println(e);
        }
      }
      SocketAddress unix = UnixDomainSocketAddress.of("socket");
      try (var server = ServerSocketChannel.open(StandardProtocolFamily.UNIX).bind(unix)) {
        SocketChannel.open(unix).close();
        server.accept().close();
      }
      // Its host name would show here, had anything looked it up.
      System.out.println(open);
      SocketChannel neverFinished = SocketChannel.open();
      neverFinished.configureBlocking(false);
      neverFinished.connect(open);
    }

    private static void connectWithoutBlocking(SocketAddress remote) throws Exception {
      SocketChannel channel = SocketChannel.open();
      channel.configureBlocking(false);
      channel.connect(remote);
      while (!channel.finishConnect()) {
        Thread.onSpinWait();
      }
      channel.finishConnect();
      channel.close();
    }
  }

  @OnEveryJdk
  void everyRouteGivesOneRecordForEachAttempt(Jdk jdk) throws Exception {
    InetAddress loopback = InetAddress.getLoopbackAddress();
    try (ServerSocket listening = new ServerSocket(0, 50, loopback);
        Socket refusing = new Socket()) {
      refusing.bind(new InetSocketAddress(loopback, 0));
      long open = listening.getLocalPort();
      long closed = refusing.getLocalPort();
      Host host = new Host(jdk, scratch, Connector.class).arguments("" + open, "" + closed);

      List<NetConnect> recorded = host.recordAsBare().all(NetConnect.class);

      List<NetConnect> expected = new ArrayList<>();
      for (int i = 0; i < ROUTES; i++) {
        expected.add(new NetConnect("127.0.0.1", "127.0.0.1", open, "ok", null, null));
        expected.add(new NetConnect("db", "127.0.0.1", closed, "error", null, null));
      }
      expected.add(new NetConnect("socket", null, null, "ok", null, null));
      expected.add(new NetConnect("127.0.0.1", "127.0.0.1", open, "error", null, null));
      assertThat(recorded).isEqualTo(expected);
    }
  }
}
