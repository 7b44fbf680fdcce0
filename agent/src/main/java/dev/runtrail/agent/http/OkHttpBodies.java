package dev.runtrail.agent.http;

import dev.runtrail.agent.hook.Call;
import dev.runtrail.agent.hook.Libraries;
import dev.runtrail.capture.Members;
import dev.runtrail.capture.http.HeldBytes;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Reads an OkHttp request's body ahead of time. */
final class OkHttpBodies {
  private OkHttpBodies() {}

  /**
   * Leaves the chain with a request that has the same bytes to write. Null if it cannot be held.
   */
  static byte @Nullable [] hold(Call call, Object chain, Object request) throws IOException {
    Object body = Members.find(request, "body");
    if (body == null) {
      return new byte[0];
    } else if (Libraries.get(body, "isDuplex").equals(true)) {
      return null;
    }
    Class<?> okio = Libraries.type(request, "okio.Okio");
    byte[] bytes =
        HeldBytes.of(
            held -> {
              Object sink = Libraries.get(okio, "buffer", Libraries.get(okio, "sink", held));
              call.asHost(() -> Libraries.call(body, "writeTo", sink));
              Libraries.call(sink, "close");
            });
    if (bytes != null) {
      // Its type and length are in the headers by now.
      Object copy =
          Libraries.get(Libraries.type(request, "okhttp3.RequestBody"), "create", null, bytes);
      Object builder = Libraries.get(request, "newBuilder");
      Libraries.call(builder, "method", Members.get(request, "method", String.class), copy);
      Members.set(chain, "request", Libraries.get(builder, "build"));
    }
    return bytes;
  }
}
