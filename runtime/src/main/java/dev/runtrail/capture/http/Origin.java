package dev.runtrail.capture.http;

import dev.runtrail.capture.net.HostNames;
import java.util.Locale;

/** Spells an origin the same way for every client. */
public final class Origin {
  private Origin() {}

  /** A port of -1 is the scheme's own. */
  public static String of(String scheme, String givenHost, int port) {
    String host = HostNames.loggable(givenHost);
    boolean isBareIpv6 = host.contains(":") && !host.startsWith("[");
    boolean isDefault = port == -1 || port == (scheme.equalsIgnoreCase("https") ? 443 : 80);
    return (scheme + "://" + (isBareIpv6 ? "[" + host + "]" : host) + (isDefault ? "" : ":" + port))
        .toLowerCase(Locale.ROOT);
  }
}
