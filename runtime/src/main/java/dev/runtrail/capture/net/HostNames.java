package dev.runtrail.capture.net;

/** Some libraries take a URL's password or fragment for part of its host. */
public final class HostNames {
  private static final String INVALID = "invalid";

  private HostNames() {}

  /** The host, or {@code invalid} if it is neither a name nor an address. */
  public static String loggable(String host) {
    int zone = host.indexOf('%');
    boolean isIpv6 = host.indexOf(':') != host.lastIndexOf(':');
    for (int i = 0; i < host.length(); i++) {
      char c = host.charAt(i);
      boolean fits =
          (isIpv6 && (zone < 0 || i <= zone))
              ? (Character.digit(c, 16) >= 0 || "[:.%]".indexOf(c) >= 0)
              : (Character.isLetterOrDigit(c) || "._-]".indexOf(c) >= 0);
      if (!fits) {
        return INVALID;
      }
    }
    return host;
  }
}
