package dev.runtrail.provider;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One API's wire format. It is known by path and body, since proxies make hosts meaningless. */
abstract class ModelApi {
  /** The only members that are kept from the request. */
  final Pointers requestMembers;

  /** The only members that are kept from the response, or from each of its events. */
  final Pointers responseMembers;

  ModelApi(Pointers requestMembers, Pointers responseMembers) {
    this.requestMembers = requestMembers;
    this.responseMembers = responseMembers;
  }

  /** The path is percent-decoded, here and below. */
  abstract boolean serves(String path);

  /** Response headers that hold a count, which is kept under the header's name. */
  List<String> countHeaders() {
    return List.of();
  }

  /** What the payloads of a binary stream pass through to become events. */
  Events unwrapping(Events events) {
    return events;
  }

  abstract Interest interest(Found response, String event);

  /** One of the response's {@link Pointers#objects} has ended, or was cut short. */
  abstract void read(String pointer, Found response);

  /** Null if the bodies show that the path matched by chance. */
  abstract @Nullable Usage usage(String path, Found request, Found response);

  /** Whether the event just read was the last. A stream may instead end with {@code [DONE]}. */
  boolean isOver(Found response) {
    return false;
  }
}
