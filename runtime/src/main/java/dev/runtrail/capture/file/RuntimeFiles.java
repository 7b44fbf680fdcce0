package dev.runtrail.capture.file;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The files that the JVM reads in order to run the program at all. */
public final class RuntimeFiles {
  private final Path javaHome = Places.resolve(DiskPaths.of(System.getProperty("java.home")));

  /** The JDK resolves any link to this file before it opens it. */
  private final Path netProperties = Places.resolve(javaHome.resolve("conf/net.properties"));

  private final Set<Path> jars = new HashSet<>();
  private final List<Path> classFolders = new ArrayList<>();

  /** Takes the jars and folders of the class path and the module path. */
  public RuntimeFiles(List<Path> entries) {
    for (Path entry : entries) {
      Path real = Places.resolve(entry);
      (Files.isDirectory(real) ? classFolders : jars).add(real);
    }
  }

  /** Distributions keep some of a JDK's files elsewhere, behind links in its folder. */
  boolean isOfJdk(Path given, Path real) {
    return real.startsWith(javaHome)
        || real.equals(netProperties)
        || (given.startsWith(javaHome) && given.equals(given.normalize()));
  }

  boolean isOnClassPath(Path real) {
    if (real.toString().endsWith(".class")) {
      for (Path folder : classFolders) {
        if (real.startsWith(folder)) {
          return true;
        }
      }
    }
    return jars.contains(real);
  }
}
