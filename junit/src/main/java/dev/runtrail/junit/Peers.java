package dev.runtrail.junit;

import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Finds where this JVM's outgoing connections lead. The kernel takes ten milliseconds to list its
 * TCP sockets, so it is asked only if the JVM holds one that could be such a connection.
 */
final class Peers {
  /** Links of sockets that stay what they are: Unix ones, a server's, and the runner's. */
  private final Set<String> settled = new HashSet<>();

  /** Takes the links of all descriptors. */
  List<InetSocketAddress> among(Set<String> links) throws IOException {
    settled.retainAll(links);
    if (links.stream().filter(SocketTables::isSocket).allMatch(settled::contains)) {
      return List.of();
    }
    settled.addAll(SocketTables.unixLinks());
    List<SocketTables.Row> rows = SocketTables.tcpRows();
    Set<Integer> served =
        rows.stream()
            .filter(SocketTables.Row::listens)
            .map(row -> row.local().getPort())
            .collect(toSet());
    List<InetSocketAddress> peers = new ArrayList<>();
    for (SocketTables.Row row : rows) {
      if (!links.contains(row.link())) {
        continue;
      }
      if (served.contains(row.local().getPort()) || leadsToTheRunner(row, rows)) {
        settled.add(row.link());
      } else {
        // A line of the Unix table can be forged with a socket's name.
        settled.remove(row.link());
        peers.add(row.remote());
      }
    }
    return peers;
  }

  /** Gradle, an IDE or a debugger talks through a socket to the JVM that it started. */
  private static boolean leadsToTheRunner(SocketTables.Row ours, List<SocketTables.Row> rows) {
    Optional<String> otherEnd =
        rows.stream()
            .filter(row -> row.local().equals(ours.remote()) && row.remote().equals(ours.local()))
            .map(SocketTables.Row::link)
            .findFirst();
    Optional<ProcessHandle> above = ProcessHandle.current().parent();
    for (; otherEnd.isPresent() && above.isPresent(); above = above.get().parent()) {
      if (Descriptors.linksOf(above.get()).contains(otherEnd.get())) {
        return true;
      }
    }
    return false;
  }
}
