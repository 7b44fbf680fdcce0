package dev.runtrail.junit;

import dev.runtrail.log.Act;
import dev.runtrail.log.Begin;
import dev.runtrail.log.Endpoint;
import dev.runtrail.log.Event;
import dev.runtrail.log.Explanation;
import dev.runtrail.log.Gap;
import dev.runtrail.log.NetConnect;
import dev.runtrail.log.Outcome;
import dev.runtrail.log.ProviderRequest;
import dev.runtrail.log.RunStart;
import dev.runtrail.log.ShellExec;
import dev.runtrail.policy.Acts;
import dev.runtrail.verify.Entry;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** The little of this JVM's past that still bears on a test that begins now. */
final class History implements Consumer<Entry> {
  private final Map<String, Entry> context = new LinkedHashMap<>();
  private final Map<Long, Begin> unfinished = new LinkedHashMap<>();

  /** By address and port. One that no HTTP client made is never displaced. */
  private final Map<String, NetConnect> connections = new HashMap<>();

  private final Set<String> explanations = new HashSet<>();
  private final Set<String> upgraded = new HashSet<>();
  private List<ProcessHandle> olderThanTheAgent = List.of();

  @Override
  public void accept(Entry entry) {
    Event event = entry.event();
    if (event instanceof RunStart) {
      context.put(RunStart.TYPE, entry);
    } else if (event instanceof Gap gap && gap.reason().equals("late_attach")) {
      olderThanTheAgent = ProcessHandle.current().children().toList();
    } else if (event instanceof Gap gap && lasts(gap)) {
      context.putIfAbsent(gap.reason() + gap.detail(), entry);
    } else if (event instanceof Begin begin && isOfChildOrRequest(begin)) {
      unfinished.put(entry.seq(), begin);
    } else if (event instanceof Event.Finishing end) {
      unfinished.remove(end.beginSeq());
      if (end instanceof ProviderRequest request) {
        explanations.add(Explanation.givenBy(request));
        if (request.switchedProtocols()) {
          upgraded.add(Endpoint.ofOrigin(request.origin()));
        }
      }
    } else if (event instanceof NetConnect made && made.outcome().equals(Outcome.OK)) {
      if (made.address() != null && made.port() != null) {
        String peer = Endpoint.of(made.address(), made.port());
        connections.merge(peer, made, (old, next) -> old.client() == null ? old : next);
      }
    }
  }

  /** The first record, and the gaps that are not over. */
  List<Entry> context() {
    return List.copyOf(context.values());
  }

  /** The children and the requests that have not ended. */
  List<BlindSpot> underWay() {
    List<Act> acts = new ArrayList<>();
    for (ProcessHandle child : olderThanTheAgent) {
      if (child.isAlive()) {
        child.info().command().map(Acts::program).ifPresent(acts::add);
      }
    }
    unfinished.values().forEach(begin -> acts.addAll(Acts.of(begin)));
    return earlier(acts);
  }

  /** Those of the open connections that may carry more than recorded requests. */
  List<BlindSpot> beyondRequests(List<InetSocketAddress> peers) {
    List<Act> acts = new ArrayList<>();
    for (InetSocketAddress peer : peers) {
      String address = peer.getAddress().getHostAddress();
      NetConnect made = connections.get(Endpoint.of(address, peer.getPort()));
      if (made == null) {
        String host = peer.getAddress().isLoopbackAddress() ? "localhost" : address;
        acts.add(Act.connect(host, address, (long) peer.getPort()));
      } else if (!carriesOnlyRequests(made)) {
        acts.addAll(made.acts());
      }
    }
    return earlier(acts);
  }

  private static List<BlindSpot> earlier(List<Act> acts) {
    return acts.stream().map(act -> new BlindSpot(act, true)).toList();
  }

  private boolean carriesOnlyRequests(NetConnect made) {
    return made.acts().get(0).names().stream().noneMatch(upgraded::contains)
        && Explanation.neededBy(made).stream().anyMatch(explanations::contains);
  }

  private static boolean isOfChildOrRequest(Begin begin) {
    return begin.op().equals(ShellExec.TYPE) || begin.op().equals(ProviderRequest.TYPE);
  }

  /** The others are about one operation, and are recorded again whenever they recur. */
  private static boolean lasts(Gap gap) {
    return switch (gap.reason()) {
      case "child_unrecorded", "unwitnessed" -> false;
      case "limit_reached" -> gap.detail().contains("workspace");
      default -> true;
    };
  }
}
