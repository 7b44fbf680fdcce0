package dev.runtrail.junit;

import static java.net.StandardProtocolFamily.UNIX;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.channels.SocketChannel;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class PeersTest {
  private final Peers peers = new Peers();

  @Test
  void aSocketThatConnectsLaterIsFoundUntilItIsClosed() throws IOException {
    try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      InetSocketAddress address = (InetSocketAddress) server.getLocalSocketAddress();
      try (SocketChannel client = SocketChannel.open()) {
        assertThat(now()).doesNotContain(address);

        client.connect(address);

        assertThat(now()).contains(address);
        assertThat(now()).contains(address);
      }
      assertThat(now()).doesNotContain(address);
    }
  }

  @Test
  void aUnixSocketIsToldFromATcpOne() throws IOException {
    try (SocketChannel tcp = SocketChannel.open()) {
      Set<String> before = links();
      try (SocketChannel unix = SocketChannel.open(UNIX)) {
        Set<String> added = new HashSet<>(links());
        added.removeIf(link -> before.contains(link) || !SocketTables.isSocket(link));

        assertThat(added).hasSize(1).isSubsetOf(SocketTables.unixLinks());
        assertThat(SocketTables.unixLinks().containsAll(sockets(before))).isFalse();
      }
    }
  }

  private List<InetSocketAddress> now() throws IOException {
    return peers.among(links());
  }

  private static List<String> sockets(Set<String> links) {
    return links.stream().filter(SocketTables::isSocket).toList();
  }

  private static Set<String> links() {
    return Descriptors.linksOf(ProcessHandle.current());
  }
}
