package dev.runtrail.agent.hook;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** The hooks built so far. A hook's id, which woven code passes back, is its place in the list. */
final class Catalogue {
  final List<Hook> hooks = new CopyOnWriteArrayList<>();

  private final Map<String, List<Integer>> idsByClass = new ConcurrentHashMap<>();
  private final IdentityHashMap<Surface, List<Hook>> tables = new IdentityHashMap<>();
  private final List<Surface> surfaces;

  Catalogue(List<Surface> surfaces) {
    this.surfaces = surfaces;
    for (Surface surface : surfaces) {
      if (surface.deferred() == null) {
        add(surface, surface.hooks());
      }
    }
  }

  /**
   * Takes an internal name, and first builds any table that was waiting for such a class. Only such
   * a class takes the lock, so none that building a table needs can be held up by it.
   */
  List<Integer> idsFor(String className) {
    for (int i = 0; i < surfaces.size(); i++) {
      Surface.Deferred deferred = surfaces.get(i).deferred();
      if (deferred != null && className.startsWith(deferred.prefix())) {
        buildOnce(surfaces.get(i), deferred);
      }
    }
    return idsByClass.getOrDefault(className, List.of());
  }

  /** What relocation put in front of an internal name, where a table follows such copies. */
  String relocationOf(String className) {
    for (int i = 0; i < surfaces.size(); i++) {
      Surface.Deferred deferred = surfaces.get(i).deferred();
      if (deferred != null && deferred.evenIfRelocated() && className.contains(deferred.prefix())) {
        return className.substring(0, className.indexOf(deferred.prefix()));
      }
    }
    return "";
  }

  synchronized List<Hook> hooksOf(Surface surface) {
    return tables.getOrDefault(surface, List.of());
  }

  private synchronized void buildOnce(Surface surface, Surface.Deferred deferred) {
    if (!tables.containsKey(surface)) {
      add(surface, deferred.table().get());
    }
  }

  private void add(Surface surface, List<Hook> table) {
    tables.put(surface, table);
    for (Hook hook : table) {
      String className = hook.type().replace('.', '/');
      idsByClass.putIfAbsent(className, new ArrayList<>());
      idsByClass.getOrDefault(className, List.of()).add(hooks.size());
      hooks.add(hook);
    }
  }
}
