package dev.runtrail.it.http.host;

import java.io.Closeable;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;

/** Closes a response in another way than its stream does, which would first read it to its end. */
final class Closing extends FilterInputStream {
  private final Closeable response;

  Closing(InputStream body, Closeable response) {
    super(body);
    this.response = response;
  }

  @Override
  public void close() throws IOException {
    response.close();
  }
}
