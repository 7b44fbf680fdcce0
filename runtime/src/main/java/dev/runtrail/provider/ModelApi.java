package dev.runtrail.provider;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One API's wire format. It is known by path and body, since proxies make hosts meaningless. */
interface ModelApi {
  /** The path is percent-decoded, here and below. */
  boolean serves(String path);

  /** The only members that are kept from the request. */
  Pointers request();

  /** The only members that are kept from the response, or from each of its events. */
  Pointers response();

  /** Response headers that hold a count, which is kept under the header's name. */
  default List<String> countHeaders() {
    return List.of();
  }

  /** What the payloads of a binary stream pass through to become events. */
  default Events unwrapping(Events events) {
    return events;
  }

  Interest interest(Found response, String event);

  /** One of the response's {@link Pointers#objects} has ended, or was cut short. */
  void read(String pointer, Found response);

  /** Null if the bodies show that the path matched by chance. */
  @Nullable Usage usage(String path, Found request, Found response);

  /** Whether the event just read was the last. A stream may instead end with {@code [DONE]}. */
  default boolean isOver(Found response) {
    return false;
  }
}
