package dev.runtrail.it.models;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import okio.ByteString;

/** A response and what the server bills for it. In its JSON, single quotes stand for double. */
record Reply(Bill bill, String type, Map<String, Long> headers, ByteString body) {
  static Reply json(Bill bill, String json) {
    return of(bill, "application/json", json);
  }

  /** An event that starts with its type is also named for it. */
  static Reply events(Bill bill, Stream<String> events) {
    return of(
        bill,
        "text/event-stream",
        events
            .map(event -> "data: " + event.replace("\n", "") + "\n\n")
            .map(event -> event.replaceFirst("^data: \\{'type':'([\\w.]+)'", "event: $1\n$0"))
            .collect(joining()));
  }

  static Reply of(Bill bill, String type, String text) {
    return new Reply(bill, type, Map.of(), ByteString.of(bytes(text)));
  }

  /** An answer that no model made. */
  static Reply free(String json) {
    return json(new Bill("unknown", "unknown", null, null, null, List.of()), json);
  }

  static byte[] bytes(String json) {
    return json.replace('\'', '"').getBytes(UTF_8);
  }
}
