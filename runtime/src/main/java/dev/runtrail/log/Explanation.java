package dev.runtrail.log;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Matches connections with the recorded requests that show what went over them. An HTTP client's
 * request explains all of that client's connections. Netty also connects for other protocols, so
 * its request explains only those to the same endpoint.
 */
public final class Explanation {
  private Explanation() {}

  /** A client's name or an {@link Endpoint}; empty if the request names no client. */
  public static String givenBy(ProviderRequest request) {
    String client = request.client();
    return isNetty(client) ? Endpoint.ofOrigin(request.origin()) : client == null ? "" : client;
  }

  /** Any one of these will do. There is none for a connection that no hooked client made. */
  public static List<String> neededBy(NetConnect connection) {
    String client = connection.client();
    if (!isNetty(client)) {
      return client == null ? List.of() : List.of(client);
    }
    return connection.acts().get(0).names();
  }

  private static boolean isNetty(@Nullable String client) {
    return NetConnect.NETTY.equals(client);
  }
}
