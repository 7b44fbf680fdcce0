package dev.runtrail.it.tool.host;

import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;

/** Runs {@code user.Main} from a jar and a folder, in a loader that has no parent. */
public final class IsolatingHost {
  private IsolatingHost() {}

  public static void main(String[] args) throws Exception {
    URL[] path = {Path.of(args[0]).toUri().toURL(), Path.of(args[1]).toUri().toURL()};
    try (URLClassLoader loader = new URLClassLoader(path, null)) {
      loader.loadClass("user.Main").getMethod("main", String[].class).invoke(null, (Object) args);
    }
  }
}
