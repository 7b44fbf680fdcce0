package dev.runtrail.policy;

import dev.runtrail.log.Act;
import dev.runtrail.log.Begin;
import dev.runtrail.log.Endpoint;
import dev.runtrail.log.Event;
import dev.runtrail.log.Explanation;
import dev.runtrail.log.NetConnect;
import dev.runtrail.log.Outcome;
import dev.runtrail.log.ProviderRequest;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Finds the connections whose content no request record shows. */
final class Traffic {
  static final Set<Act.Kind> BODIES = Set.of(Act.Kind.MODEL, Act.Kind.SEND);

  private static final int MOST_KEPT = 10_000;

  private final Consumer<Doubt> sink;

  /** Each {@link Explanation} that a request gave. */
  private final Set<String> seen = new HashSet<>();

  /** The endpoint of each request that has not ended, and whose client is therefore not known. */
  private final Map<Long, String> begun = new HashMap<>();

  /** Each connection, by what would explain it. */
  private final Map<List<String>, Doubt> open = new LinkedHashMap<>();

  Traffic(Consumer<Doubt> sink) {
    this.sink = sink;
  }

  void add(long seq, Event event) {
    if (event instanceof NetConnect connection && connection.outcome().equals(Outcome.OK)) {
      add(seq, connection);
    } else if (event instanceof Begin begin && begin.op().equals(ProviderRequest.TYPE)) {
      if (begun.size() < MOST_KEPT) {
        begun.put(seq, Endpoint.ofOrigin(begin.target()));
      }
      see(begin.via());
    } else if (event instanceof ProviderRequest request) {
      begun.remove(request.beginSeq());
      see(Explanation.givenBy(request));
      if (request.switchedProtocols()) {
        sink.accept(unread(seq, "the WebSocket to " + request.origin()));
      }
    }
  }

  void finish() {
    seen.addAll(begun.values());
    open.entrySet().stream()
        .filter(connection -> connection.getKey().stream().noneMatch(seen::contains))
        .forEach(connection -> sink.accept(connection.getValue()));
    open.clear();
  }

  private void add(long seq, NetConnect connection) {
    List<String> needed = Explanation.neededBy(connection);
    Doubt doubt = unread(seq, "a connection to " + connection.acts().get(0).target());
    if (needed.isEmpty() || open.size() == MOST_KEPT) {
      sink.accept(doubt);
    } else {
      open.putIfAbsent(needed, doubt);
    }
  }

  private void see(@Nullable String explanation) {
    if (explanation != null && seen.size() < MOST_KEPT) {
      seen.add(explanation);
    }
  }

  private static Doubt unread(long seq, String what) {
    return new Doubt(seq, "unread_traffic", "no record shows what went over " + what, BODIES);
  }
}
