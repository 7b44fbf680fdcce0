package dev.runtrail.agent.http.netty;

import static java.util.Objects.requireNonNullElse;

import dev.runtrail.capture.Members;
import dev.runtrail.capture.http.Origin;
import dev.runtrail.log.Endpoint;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where a request goes. Netty knows no URL, so this is worked out from the channel.
 *
 * @param via the proxy or Unix domain socket that the channel is connected to, if it is
 */
record Route(String origin, @Nullable String via) {
  private static final Pattern ABSOLUTE = Pattern.compile("(?i)(https?)://");
  static final Authority UNKNOWN = new Authority("unknown", -1);

  static Route of(
      Object channel, @Nullable Authority tunnel, String target, @Nullable String host) {
    Authority stated = Authority.parse(host);
    Authority beyond = tunnel;
    String scheme = "http";
    for (Object entry : Api.PIPELINE.of(channel, Iterable.class)) {
      Object handler = ((Map.Entry<?, ?>) entry).getValue();
      if (Types.is(handler, "handler.ssl.SslHandler")) {
        scheme = "https";
      } else if (Types.is(handler, "handler.proxy.ProxyHandler")
          && Api.PROXY_DESTINATION.call(handler) instanceof InetSocketAddress destination) {
        beyond = Authority.of(destination, stated);
        scheme = "http"; // Any TLS so far ends at the proxy.
      }
    }
    Matcher absolute = ABSOLUTE.matcher(target);
    if (beyond == null && absolute.lookingAt()) {
      beyond = Authority.parse(target.substring(absolute.end()));
      scheme = beyond == null ? scheme : absolute.group(1);
    }

    Object peer = peerOf(channel);
    if (!(peer instanceof InetSocketAddress internet)) {
      // A Unix domain socket, or a channel that is yet to connect, as with TCP Fast Open.
      Authority server = requireNonNullElse(beyond, requireNonNullElse(stated, UNKNOWN));
      return new Route(origin(scheme, server), peer == null ? null : peer.toString());
    }
    String direct = origin(scheme, Authority.of(internet, stated));
    String origin = beyond == null ? direct : origin(scheme, beyond);
    String proxy = Endpoint.of(internet.getHostString(), internet.getPort());
    return new Route(origin, origin.equals(direct) ? null : proxy);
  }

  private static @Nullable Object peerOf(Object channel) {
    Object peer = Api.REMOTE_ADDRESS.call(Api.UNSAFE.of(channel));
    // This transport does not tell a Unix domain socket's path.
    return peer == null && Types.is(channel, "channel.uring.AbstractIoUringChannel")
        ? Members.find(channel, "requestedRemoteAddress")
        : peer;
  }

  private static String origin(String scheme, Authority server) {
    return Origin.of(scheme, server.host(), server.port());
  }
}
