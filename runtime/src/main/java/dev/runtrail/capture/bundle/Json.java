package dev.runtrail.capture.bundle;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.runtrail.log.CanonicalJson;
import dev.runtrail.provider.ByteSink;
import java.util.Map;
import java.util.TreeMap;

/** Spells the payloads that Runtrail makes up itself. */
public final class Json {
  private Json() {}

  public static String of(Object value) {
    return CanonicalJson.of(value instanceof Map<?, ?> members ? new TreeMap<>(members) : value);
  }

  public static void addLine(ByteSink lines, Map<String, ?> members) {
    byte[] line = (of(members) + "\n").getBytes(UTF_8);
    lines.accept(line, 0, line.length);
  }
}
