package dev.runtrail.capture.file;

import static java.util.Objects.requireNonNull;

import dev.runtrail.capture.Members;
import java.io.IOException;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Reaches the JDK's own file system classes. */
public final class UnixInternals {
  private UnixInternals() {}

  public static Method method(String owner, String name, Class<?>... parameters)
      throws ReflectiveOperationException {
    return opened(type(owner).getDeclaredMethod(name, parameters));
  }

  /** One of the kernel's flags, whose values differ from one processor to the next. */
  public static int constant(String name) {
    try {
      return (Integer) requireNonNull(Members.find(type("UnixConstants"), null, name));
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException(e);
    }
  }

  /** The class of the exception that the host gets for this failure. */
  static String errorName(Throwable failure, Path path) {
    Class<?> type = failure.getClass();
    try {
      if (type.equals(type("UnixException"))) {
        Method translate = opened(type.getDeclaredMethod("asIOException", type("UnixPath")));
        type = translate.invoke(failure, path).getClass();
      }
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
    return type.getName();
  }

  public static @Nullable Object call(Method method, Object... arguments) throws IOException {
    try {
      return method.invoke(null, arguments);
    } catch (InvocationTargetException e) {
      throw new IOException(e.getCause());
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  static Class<?> type(String name) throws ClassNotFoundException {
    return Class.forName("sun.nio.fs." + name, false, null);
  }

  static <T extends AccessibleObject> T opened(T member) {
    member.setAccessible(true);
    return member;
  }
}
