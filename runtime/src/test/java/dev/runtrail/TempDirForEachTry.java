package dev.runtrail;

import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.lifecycle.AroundTryHook;
import net.jqwik.api.lifecycle.PropagationMode;
import net.jqwik.api.lifecycle.TryExecutionResult;
import net.jqwik.api.lifecycle.TryExecutor;
import net.jqwik.api.lifecycle.TryLifecycleContext;
import org.junit.jupiter.api.io.TempDir;
import org.junit.platform.commons.support.AnnotationSupport;

/** Fills a class's {@link TempDir} field for its properties, as Jupiter does for its tests. */
public final class TempDirForEachTry implements AroundTryHook {
  /** Outside the class's own {@code BeforeTry} methods. */
  private static final int PROXIMITY = -20;

  @Override
  public TryExecutionResult aroundTry(
      TryLifecycleContext context, TryExecutor aTry, List<Object> parameters)
      throws IOException, IllegalAccessException {
    Field field =
        AnnotationSupport.findAnnotatedFields(context.containerClass(), TempDir.class).get(0);
    Path folder = Files.createTempDirectory("runtrail");
    field.setAccessible(true);
    field.set(context.testInstance(), folder);
    try {
      return aTry.execute(parameters);
    } finally {
      try (Stream<Path> all = Files.walk(folder)) {
        for (Path path : all.sorted(Comparator.reverseOrder()).toList()) {
          Files.delete(path);
        }
      }
    }
  }

  @Override
  public PropagationMode propagateTo() {
    return PropagationMode.ALL_DESCENDANTS;
  }

  @Override
  public int aroundTryProximity() {
    return PROXIMITY;
  }
}
