package dev.runtrail.provider;

import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The last value that a body had at each JSON pointer. A look-up takes several pointers, for APIs
 * that put one fact in different places, and the first with a usable value wins.
 */
final class Found {
  private static final long LARGEST_COUNT = (1L << 53) - 1;

  private final Map<String, @Nullable Object> values = new HashMap<>();

  static Set<String> union(String[]... groups) {
    Set<String> pointers = new HashSet<>();
    for (String[] group : groups) {
      Collections.addAll(pointers, group);
    }
    return Set.copyOf(pointers);
  }

  /** Null notes that the member is there, and leaves an earlier value standing. */
  void put(String pointer, @Nullable Object value) {
    if (value != null || !values.containsKey(pointer)) {
      values.put(pointer, value);
    }
  }

  boolean has(String... pointers) {
    for (String pointer : pointers) {
      if (values.containsKey(pointer)) {
        return true;
      }
    }
    return false;
  }

  @Nullable String text(String... pointers) {
    for (String pointer : pointers) {
      if (values.get(pointer) instanceof String text) {
        return text;
      }
    }
    return null;
  }

  /** Servers that do not count send 0, so it is no count either. */
  @Nullable Long count(String... pointers) {
    for (String pointer : pointers) {
      if (values.get(pointer) instanceof Long count && count > 0 && count <= LARGEST_COUNT) {
        return count;
      }
    }
    return null;
  }
}
