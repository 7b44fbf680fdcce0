package dev.runtrail.agent.http;

import static dev.runtrail.agent.http.JdkClientHooks.PACKAGE;

import dev.runtrail.agent.hook.Call;
import dev.runtrail.agent.hook.Hook;
import dev.runtrail.agent.hook.Surface;
import dev.runtrail.capture.Members;
import dev.runtrail.capture.http.Exchange;
import dev.runtrail.capture.http.Exchanges;
import java.net.http.HttpClient;
import java.nio.ByteBuffer;
import java.util.List;

/** The wrapper that the JDK's {@code HttpClient} puts around each subscriber to a response. */
public final class JdkBodyHooks {
  private static final String WRAPPER = PACKAGE + "common.HttpBodySubscriberWrapper";

  private static final class Wrapper {
    static final boolean EXISTS = Class.forName(HttpClient.class.getModule(), WRAPPER) != null;
  }

  private final Exchanges exchanges;

  private JdkBodyHooks(Exchanges exchanges) {
    this.exchanges = exchanges;
  }

  public static Surface surface(Exchanges exchanges) {
    JdkBodyHooks hooks = new JdkBodyHooks(exchanges);
    return Surface.whereLoaded(
        "HttpClient bodies",
        WRAPPER,
        Hook.on(WRAPPER, "onNext(Ljava/util/List;)", hooks::receive),
        Hook.on(WRAPPER, "complete(", hooks::complete),
        Hook.on(WRAPPER + "$SubscriptionWrapper", "cancel()", hooks::unsubscribe));
  }

  /** False on the earlier updates of Java 17. */
  static boolean apply() {
    return Wrapper.EXISTS;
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

  private Exchange readBy(Object wrapper) {
    boolean isHttp2 = wrapper.getClass().getName().startsWith(PACKAGE + "Stream$");
    Object transport =
        isHttp2 ? Members.outer(wrapper) : Members.get(wrapper, "exchange", Object.class);
    return exchanges.of(Members.get(transport, "exchange", Object.class));
  }
}
