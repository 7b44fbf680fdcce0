package dev.runtrail.capture.http;

import dev.runtrail.capture.Operation;
import dev.runtrail.capture.Recorder;
import dev.runtrail.capture.WeakTable;
import dev.runtrail.capture.guard.Guard;
import dev.runtrail.capture.guard.Refusal;
import dev.runtrail.capture.net.Visit;
import dev.runtrail.log.Begin;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * One client's exchanges, each found by an object of the client's that lives as long as it does.
 * When that owner is collected, or begins another, the exchange is over.
 */
public final class Exchanges {

  private final Recorder recorder;
  private final String client;
  private final WeakTable<Exchange> byOwner = new WeakTable<>(Exchange::abandon);
  private final WeakTable<Exchange> byPart = new WeakTable<>(exchange -> {});

  public Exchanges(Recorder recorder, String client) {
    this.recorder = recorder;
    this.client = client;
    recorder.lifecycle().everySecond(byOwner::orphanCollected);
  }

  /** An exception means that nothing may be sent. */
  public Exchange begin(Object owner, String origin, String method) throws IOException {
    Exchange previous = byOwner.remove(owner);
    if (previous != null) {
      previous.abandon();
    }
    Exchange exchange = beginUnowned(origin, null, method);
    byOwner.put(owner, exchange);
    return exchange;
  }

  /** For hooks that keep the exchange themselves. See {@link Begin#via}. */
  public Exchange beginUnowned(String origin, @Nullable String via, String method)
      throws IOException {
    Visit visit;
    try {
      visit = recorder.destinations().request(origin);
    } catch (Refusal refusal) {
      blocked(origin, method);
      throw refusal;
    }
    try {
      return announce(origin, via, method, visit);
    } catch (IOException e) {
      visit.end();
      throw e;
    }
  }

  /** Records a request that got no connection, and so is past judging. */
  public void neverConnected(String origin, String method, Throwable failure) throws IOException {
    if (Refusal.isBehind(failure)) {
      blocked(origin, method);
    } else {
      announce(origin, null, method, Visit.UNJUDGED).fail();
    }
  }

  /** If not, the hooks that only enforce are not needed. */
  public boolean arePoliced() {
    return recorder.guard().isOn();
  }

  /** As {@link Exchange#holds(String, String)}, for a request that has not begun. */
  public boolean hold(String method, String target) {
    return Inspection.isNeeded(recorder.guard(), method, target);
  }

  private Exchange announce(String origin, @Nullable String via, String method, Visit visit)
      throws IOException {
    Operation operation = recorder.begin(Begin.ofRequest(origin, via));
    Guard guard = recorder.guard();
    Exchange exchange =
        new Exchange(
            new Transcript(recorder, operation, visit, client, origin, method),
            Inspection.isPossible(guard) ? new Inspection(guard, origin) : null);
    operation.atExit(exchange::abandon);
    return exchange;
  }

  private void blocked(String origin, String method) {
    new Transcript(recorder, null, Visit.UNJUDGED, client, origin, method).block();
  }

  /** An owner that began none gets one that is finished already, and so ignores everything. */
  public Exchange of(Object owner) {
    Exchange exchange = byOwner.get(owner);
    if (exchange == null) {
      exchange = byPart.get(owner);
    }
    return exchange == null ? Exchange.NONE : exchange;
  }

  /** Lets {@link #of} find the exchange by one more object, whose collection does not end it. */
  public void share(Exchange exchange, Object part) {
    byPart.put(part, exchange);
  }

  public void handOver(Object owner, Object newOwner) {
    Exchange exchange = byOwner.remove(owner);
    if (exchange != null) {
      byOwner.put(newOwner, exchange);
    }
  }
}
