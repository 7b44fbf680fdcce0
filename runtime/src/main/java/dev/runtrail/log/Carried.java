package dev.runtrail.log;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A file whose content was found in a request, and how much of it. */
public record Carried(String path, long bytes) {
  static List<Carried> from(Fields fields) {
    List<Carried> all = new ArrayList<>();
    for (Object item : fields.items(Field.CARRIES)) {
      if (item instanceof Map<?, ?> members
          && members.get(Field.PATH.key()) instanceof String path) {
        all.add(new Carried(path, members.get(Field.BYTES.key()) instanceof Long n ? n : 0));
      }
    }
    return all;
  }

  static void putInto(Fields fields, List<Carried> all) {
    List<Object> items = new ArrayList<>();
    for (Carried file : all) {
      items.add(new TreeMap<>(Map.of(Field.PATH.key(), file.path, Field.BYTES.key(), file.bytes)));
    }
    fields.putIfPresent(Field.CARRIES, items.isEmpty() ? null : items);
  }
}
