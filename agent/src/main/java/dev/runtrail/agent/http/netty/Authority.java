package dev.runtrail.agent.http.netty;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A host and its port, which is -1 where none is stated. */
record Authority(String host, int port) {
  /** User-info is dropped, and nothing but a plain name or address gets through to the log. */
  private static final Pattern SYNTAX =
      Pattern.compile(
          "(?:[^/?#]*@)?([\\w.-]+|\\[[\\w:.%]+])(?::(\\d{1,5}))?(?:[/?#].*)?", Pattern.DOTALL);

  /** Takes a {@code Host} header, the target of a {@code CONNECT}, or a URL after its scheme. */
  static @Nullable Authority parse(@Nullable String text) {
    Matcher parts = SYNTAX.matcher(text == null ? "" : text);
    if (!parts.matches()) {
      return null;
    }
    return new Authority(
        parts.group(1), parts.group(2) == null ? -1 : Integer.parseInt(parts.group(2)));
  }

  /**
   * A {@code Host} header can name any server, so it only lends its spelling of this very address.
   */
  static Authority of(InetSocketAddress peer, @Nullable Authority stated) {
    return stated != null && stated.isLiteralOf(peer.getAddress())
        ? new Authority(stated.host, peer.getPort())
        : new Authority(peer.getHostString(), peer.getPort());
  }

  private boolean isLiteralOf(@Nullable InetAddress address) {
    if (address == null || !host.startsWith("[")) {
      return address != null && host.equals(address.getHostAddress());
    }
    try {
      // A name in brackets is parsed, never looked up.
      return InetAddress.getByName(host).equals(address);
    } catch (UnknownHostException e) {
      return false;
    }
  }
}
