package dev.runtrail.log;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An outgoing connection.
 *
 * @param client the hooked HTTP client that made it, if one did
 * @param tunnel the {@link Endpoint} that Netty is to reach through this proxy
 */
public record NetConnect(
    String host,
    @Nullable String address,
    @Nullable Long port,
    String outcome,
    @Nullable String client,
    @Nullable String tunnel)
    implements Event {
  public static final String TYPE = "net_connect";

  /** The one {@code client} that also connects for other protocols than HTTP. */
  public static final String NETTY = "Netty";

  /** What {@code connect} rules judge. The first is where the bytes end up. */
  public List<Act> acts() {
    // The wildcard address leads to this machine.
    boolean isWildcard = "0.0.0.0".equals(address) || "0:0:0:0:0:0:0:0".equals(address);
    Act peer = Act.connect(host, isWildcard ? "127.0.0.1" : address, port);
    return tunnel == null ? List.of(peer) : List.of(Act.named(Act.Kind.CONNECT, tunnel), peer);
  }

  static NetConnect from(Fields fields) {
    return new NetConnect(
        fields.textOrEmpty(Field.HOST),
        fields.text(Field.ADDRESS),
        fields.number(Field.PORT),
        fields.textOrEmpty(Field.OUTCOME),
        fields.text(Field.CLIENT),
        fields.text(Field.TUNNEL));
  }

  @Override
  public Fields fields() {
    Fields fields = Fields.ofType(TYPE);
    fields.put(Field.HOST, host);
    fields.put(Field.ADDRESS, address);
    fields.put(Field.PORT, port);
    fields.put(Field.OUTCOME, outcome);
    fields.putIfPresent(Field.CLIENT, client);
    fields.putIfPresent(Field.TUNNEL, tunnel);
    return fields;
  }
}
