package dev.runtrail.capture.tool;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collection;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Spells parsed arguments as JSON again, the same whatever order a map keeps. */
final class SortedJson {
  private SortedJson() {}

  static void write(@Nullable Object value, JsonGenerator json) throws IOException {
    if (value instanceof Map<?, ?> map) {
      Map<String, @Nullable Object> sorted = new TreeMap<>();
      for (Map.Entry<?, ?> member : map.entrySet()) {
        sorted.put(String.valueOf(member.getKey()), member.getValue());
      }
      json.writeStartObject();
      for (Map.Entry<String, @Nullable Object> member : sorted.entrySet()) {
        json.writeFieldName(member.getKey());
        write(member.getValue(), json);
      }
      json.writeEndObject();
    } else if (value instanceof Collection<?> items) {
      json.writeStartArray();
      for (Object item : items) {
        write(item, json);
      }
      json.writeEndArray();
    } else if (value instanceof Object[] items) {
      write(Arrays.asList(items), json);
    } else if (value instanceof String text) {
      json.writeString(text);
    } else if (value == null || value instanceof Boolean || value instanceof Number) {
      json.writeRawValue(String.valueOf(value));
    } else {
      // Only the host's own mapper knows how to spell any other object.
      json.writeString(
          value instanceof Enum<?> choice ? choice.name() : value.getClass().getName());
    }
  }
}
