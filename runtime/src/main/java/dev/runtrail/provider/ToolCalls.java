package dev.runtrail.provider;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The tool calls that one response asks for, in order, each once however often it is mentioned. */
final class ToolCalls {
  static final int MOST = 256;

  private record Call(@Nullable Long index, @Nullable String id, String name) {}

  private final List<Call> calls = new ArrayList<>();
  private boolean overflowed;

  /** A call that is mentioned only once. */
  void add(@Nullable String name) {
    add(null, null, name);
  }

  /**
   * A mention of a call. Compatible servers give every call the index 0, or all the same id, so a
   * difference in either makes a new one. With neither, every mention does.
   */
  void add(@Nullable Long index, @Nullable String id, @Nullable String name) {
    if (name == null) {
      return;
    }
    int known = index == null && id == null ? -1 : find(index, id);
    if (known >= 0) {
      Call call = calls.get(known);
      calls.set(known, new Call(call.index, call.id, extended(call.name, name)));
    } else if (calls.size() < MOST) {
      calls.add(new Call(index, id, name));
    } else {
      overflowed = true;
    }
  }

  List<String> names() {
    List<String> names = new ArrayList<>();
    for (Call call : calls) {
      names.add(call.name);
    }
    return names;
  }

  boolean overflowed() {
    return overflowed;
  }

  private int find(@Nullable Long index, @Nullable String id) {
    for (int i = calls.size() - 1; i >= 0; i--) {
      Call call = calls.get(i);
      if (Objects.equals(index, call.index)
          && (id == null || call.id == null || id.equals(call.id))) {
        return i;
      }
    }
    return -1;
  }

  /** Some servers send a name in pieces, and others repeat it with each piece of the arguments. */
  private static String extended(String name, String piece) {
    if (piece.startsWith(name)) {
      return piece;
    }
    return name.length() < StringClipper.LONGEST ? name + piece : name;
  }
}
