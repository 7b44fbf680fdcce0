package dev.runtrail.junit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;

/** The sockets that Linux lists for this network. */
final class SocketTables {
  private static final Path TCP = Path.of("/proc/self/net/tcp");
  private static final Path TCP_6 = Path.of("/proc/self/net/tcp6");
  private static final Path UNIX = Path.of("/proc/self/net/unix");

  static final List<Path> FILES = List.of(TCP, TCP_6, UNIX);

  private static final Pattern UNIX_INODE = Pattern.compile("(?m)^\\w+:(?: \\w+){5} +(\\d+)");
  private static final String ESTABLISHED = "01";
  private static final String LISTENING = "0A";
  private static final int WORD_DIGITS = 8;

  /** The link is the text that a descriptor of this socket leads to. */
  record Row(InetSocketAddress local, InetSocketAddress remote, boolean listens, String link) {}

  private SocketTables() {}

  static boolean isSocket(String link) {
    return link.startsWith("socket:");
  }

  /** Only sockets that listen or are connected. */
  static List<Row> tcpRows() throws IOException {
    return parse((read(TCP) + read(TCP_6)).lines().toList());
  }

  static List<String> unixLinks() throws IOException {
    return UNIX_INODE.matcher(read(UNIX)).results().map(inode -> link(inode.group(1))).toList();
  }

  static List<Row> parse(List<String> lines) throws IOException {
    List<Row> rows = new ArrayList<>();
    for (String line : lines) {
      String[] cells = line.strip().split(" +", -1);
      boolean listens = cells[3].equals(LISTENING);
      if (listens || cells[3].equals(ESTABLISHED)) {
        rows.add(new Row(endpoint(cells[1]), endpoint(cells[2]), listens, link(cells[9])));
      }
    }
    return rows;
  }

  private static String read(Path file) throws IOException {
    return Files.exists(file) ? Files.readString(file, ISO_8859_1) : "";
  }

  private static String link(String inode) {
    return "socket:[" + inode + "]";
  }

  /** The address is printed as words in the processor's byte order. */
  private static InetSocketAddress endpoint(String cell) throws IOException {
    int colon = cell.indexOf(':');
    ByteBuffer address = ByteBuffer.allocate(colon / 2).order(ByteOrder.nativeOrder());
    for (int i = 0; i < colon; i += WORD_DIGITS) {
      address.putInt(HexFormat.fromHexDigits(cell, i, i + WORD_DIGITS));
    }
    return new InetSocketAddress(
        InetAddress.getByAddress(address.array()),
        HexFormat.fromHexDigits(cell, colon + 1, cell.length()));
  }
}
