package dev.runtrail.agent.hook;

import dev.runtrail.capture.Members;
import org.jspecify.annotations.Nullable;

/**
 * Kotlin's suspending functions. One that suspends returns a marker, and is later entered again, on
 * any thread, with null arguments and a continuation of its own that leads to its caller's.
 */
public final class Continuations {
  private Continuations() {}

  /** For a function whose first parameter is not nullable. */
  public static boolean isResumed(Call call) {
    return call.nullableArgument(0, Object.class) == null;
  }

  public static boolean hasSuspended(Call call) {
    return call.nullableResult(Object.class) instanceof Enum<?> marker
        && marker.name().equals("COROUTINE_SUSPENDED");
  }

  /** The same object each time that one call is entered. */
  public static Object caller(Call call) {
    Object continuation = call.argument(-1, Object.class);
    // By its getter, since Kotlin's module may be closed.
    return isResumed(call)
        ? Methods.get(continuation, "getCompletion", Object.class)
        : continuation;
  }

  /** What a resumed function was waiting for. */
  public static @Nullable Object awaited(Call call) {
    Object continuation = call.argument(-1, Object.class);
    return Members.find(continuation, "result");
  }

  /** The next frame outwards, through {@code withContext} and its like. */
  public static @Nullable Object outer(Object continuation) {
    for (Class<?> type = continuation.getClass(); type != null; type = type.getSuperclass()) {
      if (type.getName().equals("kotlin.coroutines.jvm.internal.BaseContinuationImpl")) {
        return Members.find(type, continuation, "completion");
      } else if (type.getName().equals("kotlinx.coroutines.internal.ScopeCoroutine")) {
        return Members.find(type, continuation, "uCont");
      }
    }
    return null;
  }
}
