package dev.runtrail.agent.file;

import static java.util.Objects.requireNonNull;

import dev.runtrail.capture.Members;
import dev.runtrail.capture.file.DiskPaths;
import java.io.File;
import java.lang.module.ResolvedModule;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipFile;

/** The class path as the JVM resolved it, manifests' {@code Class-Path} included. */
public final class ClassPath {
  private ClassPath() {}

  /**
   * The JVM opens entries only as far as a search goes. The one for our own classes has passed them
   * all, unless the host has our jar on its class path, as a test does.
   */
  public static void openAll() throws ClassNotFoundException {
    var unused = Class.forName(loader().getUnnamedModule(), "dev.runtrail.Absent");
  }

  public static List<Path> openJars() throws ClassNotFoundException {
    Class<?> source = Class.forName("java.util.zip.ZipFile$Source");
    Map<?, ?> open = (Map<?, ?>) requireNonNull(Members.find(source, null, "files"));
    List<Path> jars = new ArrayList<>();
    synchronized (open) {
      for (Object key : open.keySet()) {
        jars.add(requireNonNull(JavaIoHooks.path(Members.get(key, "file", File.class))));
      }
    }
    return jars;
  }

  /** Once the host has run, the open zip files include its data. */
  public static List<Path> searchedJars() throws ClassNotFoundException {
    List<Path> jars = new ArrayList<>();
    for (Object entry : searched("$JarLoader")) {
      if (Members.find(entry, "jar") instanceof ZipFile jar) {
        jars.add(DiskPaths.of(jar.getName()));
      }
    }
    return jars;
  }

  /** The class path's folders, and the jars and folders of the module path. */
  public static List<Path> otherEntries() throws ClassNotFoundException {
    List<Path> entries = new ArrayList<>();
    for (Object entry : searched("$FileLoader")) {
      entries.add(DiskPaths.of(Members.get(entry, "dir", File.class).getPath()));
    }
    for (ResolvedModule module : ModuleLayer.boot().configuration().modules()) {
      URI location = module.reference().location().orElse(null);
      if (location != null && "file".equals(location.getScheme())) {
        entries.add(DiskPaths.of(location.getPath()));
      }
    }
    return entries;
  }

  private static ClassLoader loader() throws ClassNotFoundException {
    Class<?> loaders = Class.forName("jdk.internal.loader.ClassLoaders");
    return (ClassLoader) requireNonNull(Members.find(loaders, null, "APP_LOADER"));
  }

  private static List<Object> searched(String kind) throws ClassNotFoundException {
    Object classPath = Members.get(loader(), "ucp", Object.class);
    List<Object> entries = new ArrayList<>();
    synchronized (classPath) {
      for (Object entry : Members.get(classPath, "loaders", List.class)) {
        if (entry.getClass().getName().endsWith(kind)) {
          entries.add(entry);
        }
      }
    }
    return entries;
  }
}
