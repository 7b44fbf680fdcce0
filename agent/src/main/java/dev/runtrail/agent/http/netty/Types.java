package dev.runtrail.agent.http.netty;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Tells what an object is by name, since Netty may be in any loader and under any prefix. */
final class Types {
  private static final String NETTY = "io.netty.";

  /** Each map hangs off its own class, so it never keeps a plug-in's loader alive. */
  private static final ClassValue<Map<String, Class<?>>> SUPERTYPES =
      new ClassValue<>() {
        @Override
        protected Map<String, Class<?>> computeValue(Class<?> type) {
          Map<String, Class<?>> all = new HashMap<>();
          if (type.getSuperclass() != null) {
            all.putAll(get(type.getSuperclass()));
          }
          for (Class<?> implemented : type.getInterfaces()) {
            all.putAll(get(implemented));
          }
          int start = type.getName().lastIndexOf(NETTY);
          all.put(type.getName().substring(start < 0 ? 0 : start + NETTY.length()), type);
          return all;
        }
      };

  private Types() {}

  /** Netty's own types are named without {@code io.netty}. */
  static boolean is(@Nullable Object object, String type) {
    return object != null && SUPERTYPES.get(object.getClass()).containsKey(type);
  }

  static Class<?> supertype(Class<?> subtype, String type) {
    return requireNonNull(SUPERTYPES.get(subtype).get(type));
  }
}
