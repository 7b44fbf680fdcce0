package dev.runtrail.agent.http.netty;

import static java.util.Objects.requireNonNullElse;

import dev.runtrail.capture.http.Exchange;
import dev.runtrail.capture.http.Headers;
import java.io.IOException;
import java.util.Deque;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The exchanges on one channel. It holds none of Netty's objects, so the channel can be collected.
 */
final class Wire {
  /** The stream on which the request that asked for an upgrade to HTTP/2 is answered. */
  private static final int UPGRADE_STREAM = 1;

  /** HTTP/1.1 answers requests in order. */
  private final Deque<Exchange> unanswered = new ConcurrentLinkedDeque<>();

  final Map<Integer, Exchange> streams = new ConcurrentHashMap<>();

  /** The stream that was answered last, whose request may still go on. */
  volatile Exchange answered = Exchange.NONE;

  volatile Exchange sending = Exchange.NONE;
  volatile Exchange receiving = Exchange.NONE;
  volatile @Nullable Authority tunnel;
  private volatile @Nullable Authority askedTunnel;

  /** Set once an HTTP/1.1 request is refused. Nothing more is sent, as after a failed write. */
  volatile @Nullable IOException refusal;

  /** Once the server has ended TLS, the host's close is no longer its own choice. */
  volatile boolean serverLeft;

  void requested(Exchange exchange) {
    unanswered.add(exchange);
    sending = exchange;
  }

  /** Netty's proxy handler holds other requests back, so this one is answered first. */
  void askedForTunnel(@Nullable Authority server) {
    askedTunnel = server;
  }

  /** The request last handed over never left. */
  void withdraw() {
    unanswered.remove(sending);
    sending.fail();
  }

  void responded(int status, Headers headers) {
    receiving = Exchange.NONE;
    if (status < 200 && status != 101) {
      return;
    }
    if (askedTunnel != null) {
      tunnel = status < 300 ? askedTunnel : tunnel;
      askedTunnel = null;
    } else if (status == 101 && "h2c".equalsIgnoreCase(headers.value("Upgrade"))) {
      streams.put(UPGRADE_STREAM, next());
    } else {
      receiving = next();
      receiving.responded(status, headers);
    }
  }

  Exchange stream(int id) {
    return streams.getOrDefault(id, Exchange.NONE);
  }

  Exchange removeStream(int id) {
    return requireNonNullElse(streams.remove(id), Exchange.NONE);
  }

  /** After a fault in HTTP/1.1, nothing later on the channel can be read. */
  void failHttp1() {
    receiving.fail();
    while (!unanswered.isEmpty()) {
      next().fail();
    }
  }

  void forEach(Consumer<Exchange> action) {
    action.accept(receiving);
    unanswered.forEach(action);
    streams.values().forEach(action);
  }

  private Exchange next() {
    return requireNonNullElse(unanswered.poll(), Exchange.NONE);
  }
}
