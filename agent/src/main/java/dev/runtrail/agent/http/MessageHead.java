package dev.runtrail.agent.http;

import dev.runtrail.capture.Members;
import dev.runtrail.capture.http.Headers;
import org.jspecify.annotations.Nullable;

/** Reads a {@code sun.net.www.MessageHeader}, whose first value is a response's status line. */
final class MessageHead {
  private static final int NO_STATUS = -1;

  private final @Nullable String[] names;
  private final @Nullable String[] values;
  private final int size;

  MessageHead(Object header) {
    size = Members.get(header, "nkeys", Integer.class);
    names = size == 0 ? new String[0] : Members.get(header, "keys", String[].class);
    values = size == 0 ? new String[0] : Members.get(header, "values", String[].class);
  }

  int status() {
    String line = size == 0 ? null : values[0];
    if (line == null || !line.startsWith("HTTP/1.")) {
      return NO_STATUS;
    }
    String rest = line.substring(line.indexOf(' ') + 1).stripLeading() + " ";
    try {
      return Integer.parseInt(rest, 0, rest.indexOf(' '), 10);
    } catch (NumberFormatException e) {
      return NO_STATUS;
    }
  }

  Headers headers() {
    Headers headers = new Headers();
    for (int i = 0; i < size; i++) {
      String name = names[i];
      String value = values[i];
      if (name != null && value != null) {
        headers.add(name, value);
      }
    }
    return headers;
  }
}
