package dev.runtrail.capture;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Field;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Reads the private fields of hooked objects. A field that is gone fails the hook that asked. */
public final class Members {
  /** Each cache hangs off its own class, so it never keeps a plug-in's loader alive. */
  private static final ClassValue<Map<String, Field>> FIELDS =
      new ClassValue<>() {
        @Override
        protected Map<String, Field> computeValue(Class<?> type) {
          return new ConcurrentHashMap<>();
        }
      };

  private Members() {}

  public static <T> T get(Object target, String name, Class<T> type) {
    return type.cast(requireNonNull(find(target, name)));
  }

  public static @Nullable Object find(Object target, String name) {
    return find(target.getClass(), target, name);
  }

  /** The instance around an inner class's. */
  public static Object outer(Object inner) {
    return get(inner, "this$0", Object.class);
  }

  /** Reads the field as {@code owner} sees it, which no subclass can shadow. */
  public static @Nullable Object find(Class<?> owner, @Nullable Object target, String name) {
    try {
      return field(owner, name).get(target);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Also a final field. */
  public static void set(Object target, String name, Object value) {
    try {
      field(target.getClass(), name).set(target, value);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  public static Field field(Class<?> owner, String name) {
    Map<String, Field> fields = FIELDS.get(owner);
    Field field = fields.get(name);
    if (field == null) {
      field = lookUp(owner, name);
      field.setAccessible(true);
      fields.put(name, field);
    }
    return field;
  }

  private static Field lookUp(Class<?> owner, String name) {
    for (Class<?> type = owner; type != null; type = type.getSuperclass()) {
      try {
        return type.getDeclaredField(name);
      } catch (NoSuchFieldException e) {
        // It may be inherited.
      }
    }
    throw new NoSuchFieldError(owner.getName() + "." + name);
  }
}
