package dev.runtrail.capture;

import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Attaches our state to the host's objects, without keeping them alive or calling them. */
public final class WeakTable<V> {
  private final Map<Key, V> values = new ConcurrentHashMap<>();
  private final ReferenceQueue<Object> collected = new ReferenceQueue<>();
  private final Consumer<V> onOrphaned;

  /** The consumer gets each value that is replaced, or whose owner has been collected. */
  public WeakTable(Consumer<V> onOrphaned) {
    this.onOrphaned = onOrphaned;
  }

  public void put(Object owner, V value) {
    orphanCollected();
    orphan(values.put(new Key(owner, collected), value));
  }

  public void orphanCollected() {
    for (Reference<?> key; (key = collected.poll()) != null; ) {
      orphan(values.remove(key));
    }
  }

  public @Nullable V get(Object owner) {
    return values.get(new Key(owner, null));
  }

  public @Nullable V remove(Object owner) {
    return values.remove(new Key(owner, null));
  }

  public void orphanAll() {
    for (Key key : List.copyOf(values.keySet())) {
      orphan(values.remove(key));
    }
  }

  private void orphan(@Nullable V value) {
    if (value != null) {
      onOrphaned.accept(value);
    }
  }

  private static final class Key extends WeakReference<Object> {
    private final int hash;

    Key(Object owner, @Nullable ReferenceQueue<Object> queue) {
      super(owner, queue);
      hash = System.identityHashCode(owner);
    }

    @Override
    public boolean equals(@Nullable Object other) {
      Object owner = get();
      return this == other || (owner != null && other instanceof Key key && key.refersTo(owner));
    }

    @Override
    public int hashCode() {
      return hash;
    }
  }
}
