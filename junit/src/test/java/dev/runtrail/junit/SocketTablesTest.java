package dev.runtrail.junit;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class SocketTablesTest {
  private static final String HEAD =
      "  sl  local_address rem_address   st tx_queue rx_queue tr tm->when retrnsmt   uid  timeout inode";

  @Property(seed = "7", tries = 200)
  void onlyListeningAndConnectedSocketsAreReadBack(
      @ForAll @Size(16) byte[] bytes,
      @ForAll boolean isV6,
      @ForAll @IntRange(max = 65_535) int port,
      @ForAll @IntRange(min = 1, max = 11) int state)
      throws Exception {
    byte[] address = Arrays.copyOf(bytes, isV6 ? 16 : 4);
    StringBuilder hex = new StringBuilder();
    ByteBuffer words = ByteBuffer.wrap(address).order(ByteOrder.nativeOrder());
    while (words.hasRemaining()) {
      hex.append("%08X".formatted(words.getInt()));
    }
    String line =
        "   3: %s:0050 %s:%04X %02X 00000000:00000000 00:00000000 00000000  1000        0 4711 1"
            .formatted(hex, hex, port, state);
    InetAddress host = InetAddress.getByAddress(address);
    SocketTables.Row row =
        new SocketTables.Row(
            new InetSocketAddress(host, 80),
            new InetSocketAddress(host, port),
            state == 10,
            "socket:[4711]");

    assertThat(SocketTables.parse(List.of(HEAD, line)))
        .isEqualTo(state == 1 || state == 10 ? List.of(row) : List.of());
  }
}
