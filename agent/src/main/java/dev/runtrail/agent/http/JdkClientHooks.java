package dev.runtrail.agent.http;

import dev.runtrail.agent.hook.Call;
import dev.runtrail.agent.hook.Hook;
import dev.runtrail.agent.hook.Surface;
import dev.runtrail.capture.Members;
import dev.runtrail.capture.Recorder;
import dev.runtrail.capture.http.Exchange;
import dev.runtrail.capture.http.Exchanges;
import dev.runtrail.capture.http.Headers;
import dev.runtrail.capture.http.Origin;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * The JDK's {@code HttpClient}. Its own {@code Exchange} owns ours: it makes one for each redirect
 * and starts it again for a retry. No future is wrapped, so cancelling works as it does bare.
 */
public final class JdkClientHooks {
  private static final String PACKAGE = "jdk.internal.net.http.";
  private static final String EXCHANGE = PACKAGE + "Exchange";
  private static final String ATTEMPTS = PACKAGE + "MultiExchange";
  private static final String SUBSCRIBER = PACKAGE + "common.HttpBodySubscriberWrapper";
  private static final String ON_BUFFER = "onNext(Ljava/nio/ByteBuffer;)";

  private final Exchanges exchanges;

  private JdkClientHooks(Recorder recorder) {
    exchanges = new Exchanges(recorder, "HttpClient");
  }

  public static Surface surface(Recorder recorder) {
    JdkClientHooks hooks = new JdkClientHooks(recorder);
    return Surface.whereLoaded(
        "HttpClient",
        PACKAGE + "HttpClientImpl",
        Hook.on(EXCHANGE, "responseAsync()", hooks::begin),
        Hook.on(PACKAGE + "Http1Request$FixedContentSubscriber", ON_BUFFER, hooks::sendHttp1),
        Hook.on(PACKAGE + "Http1Request$StreamSubscriber", ON_BUFFER, hooks::sendHttp1),
        Hook.on(PACKAGE + "Stream$RequestSubscriber", ON_BUFFER, hooks::sendHttp2),
        Hook.on(ATTEMPTS, "responseFilters(", hooks::responded),
        Hook.on(ATTEMPTS, "getExceptionalCF(", call -> hooks.exchangeIn(call.self()).fail()),
        Hook.on(EXCHANGE, "cancel(", call -> hooks.exchanges.of(call.self()).fail()),
        Hook.on(EXCHANGE, "ignoreBody()", call -> hooks.exchanges.of(call.self()).close()),
        Hook.on(EXCHANGE, "readBodyAsync(", hooks::readBody),
        Hook.on(SUBSCRIBER, "onNext(Ljava/util/List;)", hooks::receive),
        Hook.on(SUBSCRIBER, "complete(", hooks::complete),
        Hook.on(SUBSCRIBER + "$SubscriptionWrapper", "cancel()", hooks::unsubscribe));
  }

  private void begin(Call call) throws IOException {
    HttpRequest request = Members.get(call.self(), "request", HttpRequest.class);
    URI uri = request.uri();
    String origin = Origin.of(uri.getScheme(), uri.getHost(), uri.getPort());
    exchanges
        .begin(call.self(), origin, request.method())
        .requested(request.method(), uri.getRawPath(), headers(request.headers()));
  }

  private void sendHttp1(Call call) {
    send(call, Members.get(Members.outer(call.self()), "http1Exchange", Object.class));
  }

  private void sendHttp2(Call call) {
    send(call, Members.outer(call.self()));
  }

  private void send(Call call, Object transport) {
    ByteBuffer piece = call.nullableArgument(0, ByteBuffer.class);
    if (piece != null) {
      exchangeIn(transport).sent(piece);
    }
  }

  private void responded(Call call) {
    Object response = call.argument(0, Object.class);
    exchangeIn(call.self())
        .responded(
            Members.get(response, "statusCode", Integer.class),
            headers(Members.get(response, "headers", HttpHeaders.class)));
  }

  /** A body handler that throws leaves no subscriber to tell. */
  private void readBody(Call call) {
    Exchange exchange = exchanges.of(call.self());
    call.onThrow(thrown -> exchange.fail());
    call.onReturn(
        () -> {
          if (call.result(CompletableFuture.class).isCompletedExceptionally()) {
            exchange.fail();
          }
        });
  }

  private void receive(Call call) {
    Exchange exchange = readBy(call.self());
    for (Object piece : call.argument(0, List.class)) {
      exchange.received((ByteBuffer) piece);
    }
  }

  private void complete(Call call) {
    if (call.nullableArgument(0, Throwable.class) == null) {
      readBy(call.self()).bodyEnded();
    } else {
      readBy(call.self()).fail();
    }
  }

  private void unsubscribe(Call call) {
    readBy(Members.outer(call.self())).close();
  }

  private Exchange readBy(Object subscriber) {
    boolean isHttp2 = subscriber.getClass().getName().startsWith(PACKAGE + "Stream$");
    return exchangeIn(
        isHttp2 ? Members.outer(subscriber) : Members.get(subscriber, "exchange", Object.class));
  }

  private Exchange exchangeIn(Object holder) {
    return exchanges.of(Members.get(holder, "exchange", Object.class));
  }

  private static Headers headers(HttpHeaders headers) {
    return name -> headers.firstValue(name).orElse(null);
  }
}
