package dev.runtrail.it.http.host;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * An HTTP library, set up to use the proxy that the system properties name when it is made. As far
 * as it can, it also follows redirects, answers a challenge with the password and retries a 503.
 */
public interface Client {
  /** The body is null, a {@code byte[]}, or an {@code InputStream} that can be read once. */
  record Request(String method, URI uri, Map<String, String> headers, Object body) {
    /** The body, for a library that takes no stream. */
    List<byte[]> pieces() throws IOException {
      if (!(body instanceof InputStream once)) {
        return body == null ? List.of() : List.of((byte[]) body);
      }
      return List.of(once.readNBytes(8192), once.readAllBytes());
    }

    /** For a library that rejects a user in the URL. */
    URI uriWithoutUser() {
      return URI.create(uri.toString().replace(Bodies.SECRET + "@", ""));
    }
  }

  record Reply(int status, InputStream body) {}

  static Client named(String className) throws ReflectiveOperationException {
    return Class.forName(className).asSubclass(Client.class).getConstructor().newInstance();
  }

  /** Before it blocks, it hands over a way to cancel the call from another thread. */
  Reply send(Request request, Consumer<Runnable> cancellable) throws Exception;
}
