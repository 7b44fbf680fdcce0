package dev.runtrail.it.http.host;

import java.io.InputStream;
import java.net.URI;
import java.util.Map;
import java.util.function.Consumer;

/** An HTTP library, set up to follow redirects and to answer a challenge with the password. */
public interface Client {
  /** The body is null, a {@code byte[]}, or an {@code InputStream} that can be read once. */
  record Request(String method, URI uri, Map<String, String> headers, Object body) {}

  record Reply(int status, InputStream body) {}

  /** Before it blocks, it hands over a way to cancel the call from another thread. */
  Reply send(Request request, Consumer<Runnable> cancellable) throws Exception;
}
