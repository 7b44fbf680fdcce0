package dev.runtrail.capture.witness;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/** A blocking connection that no interrupt closes and no hook sees. */
public interface Socket extends Closeable {
  interface Dialer {
    Socket dial() throws IOException;
  }

  InputStream in();

  OutputStream out();
}
