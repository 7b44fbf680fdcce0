package dev.runtrail.report;

import static java.util.Objects.requireNonNullElse;

import dev.runtrail.log.Begin;
import dev.runtrail.log.Endpoint;
import dev.runtrail.log.Explanation;
import dev.runtrail.log.NetConnect;
import dev.runtrail.log.Outcome;
import dev.runtrail.log.ProviderRequest;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The connections that carried, or may have carried, something that no record shows. */
final class Unexplained {
  private static final String UPGRADED = "upgraded";
  private static final int OUTCOME = 0;
  private static final int NAME = 1;
  private static final int ADDRESS = 2;
  private static final int CLIENT = 3;
  private static final int TUNNEL = 4;

  private final Tally connections;

  /** Each {@link Explanation} that an exchange gave, and each proxy that Netty used. */
  private final Tally explanations;

  private final Tally allEndpoints;

  Unexplained(Room room) {
    connections = new Tally(room, Room.WARNING);
    explanations = new Tally(room, Room.WARNING);
    allEndpoints = new Tally(room, Room.WARNING);
  }

  void add(NetConnect connection) {
    connections.add(key(connection));
  }

  boolean has(NetConnect connection) {
    return connections.has(key(connection));
  }

  private static List<String> key(NetConnect connection) {
    String host = connection.host();
    Long port = connection.port();
    String address = requireNonNullElse(connection.address(), host);
    return List.of(
        connection.outcome(),
        port == null ? host : Endpoint.of(host, port),
        port == null ? host : Endpoint.of(address, port),
        requireNonNullElse(connection.client(), ""),
        requireNonNullElse(connection.tunnel(), ""));
  }

  void add(Begin begin) {
    if (begin.via() != null) {
      explanations.add(List.of(begin.via()));
    }
  }

  void add(ProviderRequest exchange) {
    if (exchange.isBlocked() && exchange.beginSeq() == null) {
      return; // No connection was made for it.
    }
    explanations.add(List.of(Explanation.givenBy(exchange)));
    allEndpoints.add(List.of(Endpoint.ofOrigin(exchange.origin())));
    if (exchange.switchedProtocols()) {
      // A WebSocket's handshake says nothing of its messages.
      String endpoint = Endpoint.ofOrigin(exchange.origin());
      connections.add(List.of(UPGRADED, endpoint, endpoint, "", ""));
    }
  }

  /** Drops the connections that were made for exchanges, finished or only {@code begun}. */
  void explain(List<String> begun) {
    // Where no connection names its client, as in release 0.1.0, only the endpoints can tell.
    boolean namesClients = connections.keys().stream().anyMatch(key -> !key.get(CLIENT).isEmpty());
    Set<String> reached = firstCells(namesClients ? explanations : allEndpoints);
    begun.forEach(origin -> reached.add(Endpoint.ofOrigin(origin)));
    connections.removeIf(
        key -> {
          String client = key.get(CLIENT);
          boolean wasReached =
              key.get(TUNNEL).isEmpty()
                  ? reached.contains(key.get(NAME)) || reached.contains(key.get(ADDRESS))
                  : reached.contains(key.get(TUNNEL));
          if (client.isEmpty()) {
            return wasReached && !namesClients && !key.get(OUTCOME).equals(UPGRADED);
          }
          // A client whose hooks do not match has connections, but no exchanges.
          return wasReached || reached.contains(client);
        });
  }

  boolean anyOpened() {
    return connections.keys().stream().anyMatch(key -> !key.get(OUTCOME).equals(Outcome.ERROR));
  }

  long endpoints() {
    return connections.keys().stream().map(key -> key.get(NAME)).distinct().count();
  }

  List<List<String>> rows() {
    return connections.rows(
        (key, sums) -> {
          String address = key.get(ADDRESS).equals(key.get(NAME)) ? "" : key.get(ADDRESS);
          String times = Words.repeated(sums.records, "time");
          return List.of(
              key.get(OUTCOME),
              key.get(NAME)
                  + Words.aside(
                      address,
                      key.get(CLIENT),
                      Words.labelled("a proxy for ", key.get(TUNNEL)),
                      times));
        });
  }

  private static Set<String> firstCells(Tally tally) {
    Set<String> cells = new HashSet<>();
    tally.keys().forEach(key -> cells.add(key.get(0)));
    return cells;
  }
}
