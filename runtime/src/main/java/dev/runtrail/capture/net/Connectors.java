package dev.runtrail.capture.net;

import dev.runtrail.log.NetConnect;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Tells from the stack which hooked client is connecting. An address would not do: a proxy's is not
 * the origin's, and a relocated client can call the very server that a hooked one calls.
 */
final class Connectors {
  /**
   * Only code that connects is listed, since a host's callbacks run under a client's other code.
   */
  private record Code(String client, String typePrefix, String methodPrefix) {}

  private static final String APACHE_4 = "Apache HttpClient 4";
  private static final String APACHE_5 = "Apache HttpClient 5";
  private static final List<Code> CONNECTING =
      List.of(
          new Code("HttpClient", "jdk.internal.net.http.PlainHttpConnection", ""),
          new Code("HttpURLConnection", "sun.net.www.http.HttpClient", "openServer"),
          new Code("HttpURLConnection", "sun.net.www.protocol.https.HttpsClient", ""),
          new Code("OkHttp", "okhttp3.internal.connection.", "connectSocket"),
          new Code(APACHE_4, "org.apache.http.impl.conn.", "connect"),
          new Code(APACHE_4, "org.apache.http.impl.conn.", "openConnection"),
          new Code(APACHE_4, "org.apache.http.impl.nio.reactor.", "processSessionRequests"),
          new Code(APACHE_5, "org.apache.hc.client5.http.impl.io.", "connect"),
          new Code(APACHE_5, "org.apache.hc.core5.reactor.", "processConnectionRequest"),
          new Code("Ktor CIO", "io.ktor.client.engine.cio.ConnectionFactory", "connect"),
          new Code(NetConnect.NETTY, "io.netty.channel.", "connect"));

  private Connectors() {}

  static @Nullable String current() {
    for (StackTraceElement frame : new Throwable().getStackTrace()) {
      for (Code code : CONNECTING) {
        if (frame.getClassName().startsWith(code.typePrefix)
            && frame.getMethodName().startsWith(code.methodPrefix)) {
          return code.client;
        }
      }
    }
    return null;
  }
}
