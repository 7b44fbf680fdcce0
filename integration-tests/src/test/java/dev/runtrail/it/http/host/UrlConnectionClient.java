package dev.runtrail.it.http.host;

import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.util.function.Consumer;

@Quirks(Quirks.Quirk.NO_HTTP2)
public final class UrlConnectionClient implements Client {
  private final Password password = new Password();

  @Override
  public Reply send(Request request, Consumer<Runnable> cancellable) throws Exception {
    HttpURLConnection connection = (HttpURLConnection) request.uri().toURL().openConnection();
    connection.setRequestMethod(request.method());
    connection.setAuthenticator(password);
    request.headers().forEach(connection::setRequestProperty);
    cancellable.accept(connection::disconnect);
    connection.setDoOutput(request.body() != null);
    if (request.body() instanceof InputStream once) {
      connection.setChunkedStreamingMode(0);
      try (OutputStream out = connection.getOutputStream()) {
        out.write(once.read());
        once.transferTo(out);
      }
    } else if (request.body() instanceof byte[] bytes) {
      connection.getOutputStream().write(bytes);
    }
    int status = connection.getResponseCode();
    return new Reply(
        status, status < 400 ? connection.getInputStream() : connection.getErrorStream());
  }
}
