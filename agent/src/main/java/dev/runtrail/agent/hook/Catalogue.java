package dev.runtrail.agent.hook;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/**
 * The hooks built so far. A hook's id, which woven code passes back, is its place in the list. It
 * is asked about every class that loads, so a no takes only a few steps.
 */
final class Catalogue {
  /** What is to be done to the classes of one name. */
  static final class Entry {
    final String className;
    final List<Integer> hookIds = new CopyOnWriteArrayList<>();
    @Nullable Surface anchorOf;

    private Entry(String className) {
      this.className = className;
    }
  }

  final List<Hook> hooks = new CopyOnWriteArrayList<>();
  private final Map<String, Entry> byClass = new ConcurrentHashMap<>();
  private final IdentityHashMap<Surface, List<Hook>> tables = new IdentityHashMap<>();
  private final Map<String, List<Surface>> deferredByTopPackage = new HashMap<>();
  private final List<Surface.Deferred> relocatable = new ArrayList<>();

  /** What the prefixes of the relocatable tables all start with. */
  private @Nullable String relocatableStart;

  Catalogue(List<Surface> surfaces) {
    for (Surface surface : surfaces) {
      if (surface.anchor() != null) {
        entry(surface.anchor()).anchorOf = surface;
      }
      if (surface.deferred() == null) {
        add(surface, surface.hooks());
      } else {
        defer(surface, surface.deferred());
      }
    }
  }

  /**
   * Null for a class of no interest. First builds any table that was waiting for such a class. Only
   * such a class takes the lock, so none that building a table needs can be held up by it.
   */
  @Nullable Entry find(String className) {
    String original = withoutRelocation(className);
    List<Surface> waiting = deferredByTopPackage.get(topPackage(original));
    for (int i = 0; waiting != null && i < waiting.size(); i++) {
      Surface.Deferred deferred = waiting.get(i).deferred();
      if (deferred != null && original.startsWith(deferred.prefix())) {
        buildOnce(waiting.get(i), deferred);
      }
    }
    return byClass.get(original);
  }

  synchronized List<Hook> hooksOf(Surface surface) {
    return tables.getOrDefault(surface, List.of());
  }

  private String withoutRelocation(String className) {
    if (relocatableStart != null && className.contains(relocatableStart)) {
      for (Surface.Deferred deferred : relocatable) {
        int start = className.indexOf(deferred.prefix());
        if (start >= 0) {
          return className.substring(start);
        }
      }
    }
    return className;
  }

  private void defer(Surface surface, Surface.Deferred deferred) {
    String prefix = deferred.prefix();
    deferredByTopPackage.computeIfAbsent(topPackage(prefix), top -> new ArrayList<>()).add(surface);
    if (deferred.evenIfRelocated()) {
      relocatable.add(deferred);
      String shared = relocatableStart == null ? prefix : relocatableStart;
      while (!prefix.startsWith(shared)) {
        shared = shared.substring(0, shared.length() - 1);
      }
      relocatableStart = shared;
    }
  }

  private synchronized void buildOnce(Surface surface, Surface.Deferred deferred) {
    if (!tables.containsKey(surface)) {
      add(surface, deferred.table().get());
    }
  }

  private void add(Surface surface, List<Hook> table) {
    tables.put(surface, table);
    int id = hooks.size();
    hooks.addAll(table);
    for (Hook hook : table) {
      entry(hook.type()).hookIds.add(id++);
    }
  }

  private Entry entry(String className) {
    return byClass.computeIfAbsent(className, Entry::new);
  }

  private static String topPackage(String className) {
    return className.substring(0, className.indexOf('.') + 1);
  }
}
