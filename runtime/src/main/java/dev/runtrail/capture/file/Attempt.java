package dev.runtrail.capture.file;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * An operation on names that the host is about to try.
 *
 * @param failed gets null from a method that only returned false
 */
public record Attempt(Runnable succeeded, Consumer<@Nullable Throwable> failed) {
  /** For an operation that changes nothing, such as moving a file onto itself. */
  public static final Attempt NONE = new Attempt(() -> {}, failure -> {});
}
