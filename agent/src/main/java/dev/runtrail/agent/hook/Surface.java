package dev.runtrail.agent.hook;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table of hooks on one API.
 *
 * @param anchor a public class whose loading shows that the API is in use, so that its hooked
 *     classes must exist; null for an API that every JVM has, which is woven at start-up
 */
public record Surface(String name, @Nullable String anchor, List<Hook> hooks) {
  public static Surface inEveryJvm(String name, Hook... hooks) {
    return new Surface(name, null, List.of(hooks));
  }

  public static Surface whereLoaded(String name, String anchor, Hook... hooks) {
    return new Surface(name, anchor, List.of(hooks));
  }
}
