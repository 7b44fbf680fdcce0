package dev.runtrail.agent.hook;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A table of hooks on one API.
 *
 * @param anchor a public class whose loading shows that the API is in use, so that its hooked
 *     classes must exist; null for an API that every JVM has, which is woven at start-up
 * @param deferred stands in for the hooks of a table that is not built at start-up
 */
public record Surface(
    String name, @Nullable String anchor, List<Hook> hooks, @Nullable Deferred deferred) {

  /** A table that is built when the first class whose name has the prefix loads. */
  record Deferred(String prefix, Supplier<List<Hook>> table, boolean evenIfRelocated) {}

  public static Surface inEveryJvm(String name, Hook... hooks) {
    return new Surface(name, null, List.of(hooks), null);
  }

  public static Surface whereLoaded(String name, String anchor, Hook... hooks) {
    return new Surface(name, anchor, List.of(hooks), null);
  }

  /**
   * Loading a table's handlers costs start-up time, which this spares a host without the library.
   *
   * @param prefix starts the name of the anchor and of every hooked class
   */
  public static Surface onDemand(
      String name, String anchor, String prefix, Supplier<List<Hook>> table) {
    return new Surface(name, anchor, List.of(), new Deferred(prefix, table, false));
  }

  /**
   * Also hooks copies whose names have a package put in front. No signature may name their types.
   */
  public Surface evenIfRelocated() {
    Deferred plain = requireNonNull(deferred);
    return new Surface(name, anchor, hooks, new Deferred(plain.prefix, plain.table, true));
  }
}
