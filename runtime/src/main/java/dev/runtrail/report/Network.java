package dev.runtrail.report;

import static dev.runtrail.report.Words.orZero;
import static java.util.stream.Collectors.toSet;

import dev.runtrail.log.NetConnect;
import dev.runtrail.log.Outcome;
import dev.runtrail.log.ProviderRequest;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** HTTP exchanges by origin, and the connections that none of them explains. */
final class Network {
  private static final Pattern ORIGIN = Pattern.compile("(\\w+)://(.*?)(?::(\\d+))?");
  private static final int FAILED = 0;
  private static final int SENT = 1;
  private static final int RECEIVED = 2;

  private final Tally origins;
  private final Tally connections;

  Network(Room room) {
    origins = new Tally(room);
    connections = new Tally(room);
  }

  void add(ProviderRequest exchange) {
    origins.add(
        List.of(exchange.origin()),
        exchange.outcome().equals(Outcome.OK) ? 0 : 1,
        orZero(exchange.requestBytes()),
        orZero(exchange.responseBytes()));
  }

  void add(NetConnect connection) {
    String port = String.valueOf(connection.port());
    String address = connection.address() == null ? connection.host() : connection.address();
    connections.add(
        List.of(connection.outcome(), endpoint(connection.host(), port), endpoint(address, port)));
  }

  /** Drops the connections to origins of exchanges, finished or only {@code begun}. */
  void explain(Stream<String> begun) {
    Set<String> known =
        Stream.concat(begun, origins.keys().stream().map(key -> key.get(0)))
            .map(Network::endpoint)
            .collect(toSet());
    connections.removeIf(key -> known.contains(key.get(1)) || known.contains(key.get(2)));
  }

  boolean hasUnreadConnections() {
    return connections.keys().stream().anyMatch(key -> key.get(0).equals(Outcome.OK));
  }

  String summary() {
    Tally.Sums all = origins.all();
    long others = connections.keys().stream().map(key -> key.get(1)).distinct().count();
    return Words.list(
        Words.count(all.records, "HTTP request")
            + (all.records == 0 ? "" : " to " + Words.count(origins.keys().size(), "origin")),
        Words.ifAny(all.totals[FAILED], "failed"),
        others == 0 ? "" : "connections to " + Words.count(others, "other endpoint"));
  }

  List<List<String>> originRows() {
    return origins.rows(
        (key, sums) ->
            List.of(
                key.get(0),
                Words.list(
                    Words.count(sums.records, "request"),
                    Words.ifAny(sums.totals[FAILED], "failed"),
                    Words.ifAny(sums.totals[SENT], "bytes sent"),
                    Words.ifAny(sums.totals[RECEIVED], "bytes received"))));
  }

  List<List<String>> connectionRows() {
    return connections.rows(
        (key, sums) -> {
          String address = key.get(2).equals(key.get(1)) ? "" : key.get(2);
          return List.of(
              key.get(0), key.get(1) + Words.aside(address, Words.repeated(sums.records, "time")));
        });
  }

  private static String endpoint(String origin) {
    Matcher parts = ORIGIN.matcher(origin);
    if (!parts.matches()) {
      return origin;
    }
    String usualPort = parts.group(1).equalsIgnoreCase("https") ? "443" : "80";
    return endpoint(parts.group(2), parts.group(3) == null ? usualPort : parts.group(3));
  }

  private static String endpoint(String host, String port) {
    String name = host.toLowerCase(Locale.ROOT);
    return (name.contains(":") ? "[" + expandIpv6(name) + "]" : name) + ":" + port;
  }

  /** URLs abbreviate an address that sockets spell in full. */
  private static String expandIpv6(String literal) {
    String address = literal.replaceAll("[\\[\\]]", "");
    long groups = Stream.of(address.split(":")).filter(group -> !group.isEmpty()).count();
    String zeros = ":0".repeat((int) Math.max(8 - groups, 0)) + ":";
    return address.replaceFirst("::", zeros).replaceAll("^:|:$", "");
  }
}
