package dev.runtrail.it.tool.host;

import java.io.File;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs a plug-in and drops it. It goes on once the plug-in's loader is gone and stdin ends. */
public final class UnloadingHost {
  private UnloadingHost() {}

  public static void main(String[] args) throws Exception {
    WeakReference<ClassLoader> loader = run(args[0]);
    do {
      Thread.sleep(500);
      System.gc();
    } while (!loader.refersTo(null));
    System.in.readAllBytes();
  }

  private static WeakReference<ClassLoader> run(String plugIn) throws Exception {
    List<URL> path = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      path.add(Path.of(entry).toUri().toURL());
    }
    try (URLClassLoader loader =
        new URLClassLoader(path.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
      Thread thread =
          new Thread((Runnable) loader.loadClass(plugIn).getConstructor().newInstance());
      thread.setContextClassLoader(loader);
      thread.start();
      thread.join();
      return new WeakReference<>(loader);
    }
  }
}
