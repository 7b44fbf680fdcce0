package dev.runtrail.it.http.host;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Holds the hosts and some jars, and asks the JDK only for its standard packages. */
public final class PluginLoader extends URLClassLoader {
  public PluginLoader(String classPath) throws IOException {
    super(urls(classPath), null);
  }

  /** Arguments: a class path, a main class to run in it, and that one's arguments. */
  public static void main(String[] args) throws Exception {
    ClassLoader loader = new PluginLoader(args[0]);
    Thread.currentThread().setContextClassLoader(loader);
    Object rest = Arrays.copyOfRange(args, 2, args.length);
    loader.loadClass(args[1]).getMethod("main", String[].class).invoke(null, rest);
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    if (name.matches("(javax?|org\\.ietf|jdk\\.net)\\..*")) {
      return ClassLoader.getPlatformClassLoader().loadClass(name);
    }
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      return loaded == null ? findClass(name) : loaded;
    }
  }

  private static URL[] urls(String classPath) throws IOException {
    List<URL> urls = new ArrayList<>();
    urls.add(PluginLoader.class.getProtectionDomain().getCodeSource().getLocation());
    for (String jar : classPath.split(":", -1)) {
      urls.add(Path.of(jar).toUri().toURL());
    }
    return urls.toArray(URL[]::new);
  }
}
