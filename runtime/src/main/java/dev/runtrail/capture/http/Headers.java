package dev.runtrail.capture.http;

import org.jspecify.annotations.Nullable;

/** A look at a client's own headers, which is never kept. */
public interface Headers {
  /** The name's case does not matter. */
  @Nullable String value(String name);
}
