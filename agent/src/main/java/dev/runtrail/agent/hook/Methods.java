package dev.runtrail.agent.hook;

import static java.util.Objects.requireNonNull;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Calls a public getter, where an object is known only by its interface and so has no field to
 * read. It uses handles: Java 17's reflection fails in a loader that delegates only {@code java.*}.
 */
public final class Methods {
  /** Each cache hangs off its own class, so it never keeps a plug-in's loader alive. */
  private static final ClassValue<Map<String, MethodHandle>> GETTERS =
      new ClassValue<>() {
        @Override
        protected Map<String, MethodHandle> computeValue(Class<?> type) {
          return new ConcurrentHashMap<>();
        }
      };

  private Methods() {}

  public static <T> T get(Object target, String getter, Class<T> type) {
    return type.cast(requireNonNull(find(target, getter)));
  }

  /** The name must have one meaning for that many arguments. */
  public static @Nullable Object find(Object target, String getter, Object... arguments) {
    Map<String, MethodHandle> getters = GETTERS.get(target.getClass());
    try {
      MethodHandle handle = getters.get(getter);
      if (handle == null) {
        handle = lookUp(target.getClass(), getter, arguments.length);
        getters.put(getter, handle);
      }
      return (Object) handle.invokeExact(target, arguments);
    } catch (Error e) {
      throw e;
    } catch (Throwable e) {
      throw new IllegalStateException(e);
    }
  }

  /** Makes an object of a class from the same library, by its constructor that takes the target. */
  public static Object wrap(Object target, String className) {
    Class<?> type = target.getClass();
    try {
      Class<?> wrapper = Class.forName(className, true, type.getClassLoader());
      return MethodHandles.lookup()
          .unreflectConstructor(wrapper.getConstructor(type))
          .invoke(target);
    } catch (Error e) {
      throw e;
    } catch (Throwable e) {
      throw new IllegalStateException(e);
    }
  }

  private static MethodHandle lookUp(Class<?> owner, String name, int arity)
      throws IllegalAccessException {
    for (Method method : owner.getMethods()) {
      if (method.getName().equals(name) && method.getParameterCount() == arity) {
        method.setAccessible(true);
        MethodHandle handle = MethodHandles.lookup().unreflect(method);
        return handle.asType(handle.type().generic()).asSpreader(Object[].class, arity);
      }
    }
    throw new NoSuchMethodError(owner.getName() + "." + name);
  }
}
