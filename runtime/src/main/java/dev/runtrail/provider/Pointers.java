package dev.runtrail.provider;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** JSON pointers as a tree, which a scanner descends as it parses. {@code *} is any index. */
final class Pointers {
  static final String ANY_INDEX = "*";

  private final Map<String, Pointers> children = new HashMap<>();
  private @Nullable String pointer;
  private boolean isObject;

  private Pointers() {}

  static Pointers of(String... pointers) {
    return new Pointers().and(pointers);
  }

  Pointers and(String... pointers) {
    return below("", pointers);
  }

  /** Adds all of the other's, for an API that carries another's bodies. */
  Pointers and(Pointers other) {
    if (other.pointer != null) {
      add(other.pointer).isObject |= other.isObject;
    }
    other.children.values().forEach(this::and);
    return this;
  }

  Pointers below(String place, String... members) {
    for (String member : members) {
      add(place + member);
    }
    return this;
  }

  /** Adds objects that come many times, each to be read as a whole, and their members. */
  Pointers objects(List<String> places, String... members) {
    for (String place : places) {
      add(place).isObject = true;
      below(place, members);
    }
    return this;
  }

  boolean has(String wanted) {
    return wanted.equals(pointer) || children.values().stream().anyMatch(it -> it.has(wanted));
  }

  /** Null if nothing is wanted at or below that member. */
  @Nullable Pointers child(String name) {
    return children.get(name);
  }

  /** Null if this place is only on the way to others. */
  @Nullable String pointer() {
    return pointer;
  }

  boolean isLeaf() {
    return children.isEmpty();
  }

  boolean isObject() {
    return isObject;
  }

  private Pointers add(String wanted) {
    Pointers node = this;
    for (String name : wanted.substring(1).split("/", -1)) {
      node = node.children.computeIfAbsent(name, unused -> new Pointers());
    }
    node.pointer = wanted;
    return node;
  }
}
