package dev.runtrail.agent.replay;

import dev.runtrail.capture.file.DiskPaths;
import dev.runtrail.capture.file.Places;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The files from which the JVM takes its program. A stranger's bundle must supply none of them. */
final class Code {
  private static final Pattern AGENT = Pattern.compile("-javaagent:([^=]+).*");
  private static final Pattern SEARCH_PATH =
      Pattern.compile("(?:-Xbootclasspath/a:|--upgrade-module-path=|--patch-module=[^=]+=)(.*)");
  private static final Pattern SOURCE = Pattern.compile("jdk\\.compiler/\\S+ (.+?\\.java)( .*)?");

  private Code() {}

  /** An {@link IllegalArgumentException} has a message for the user. */
  static List<Path> find(List<Path> classPath, Scratch scratch)
      throws ReflectiveOperationException {
    List<Path> code = new ArrayList<>(List.of(DiskPaths.of(System.getProperty("java.home"))));
    String command = System.getProperty("sun.java.command", "");
    if (command.isEmpty()) {
      return code; // A launcher's `java -version`, whose class path is the working folder.
    }
    code.addAll(classPath);
    // The JVM has dropped the entries that do not exist.
    for (String property : List.of("java.class.path", "jdk.module.path")) {
      addEntries(code, System.getProperty(property, ""));
    }
    Class<?> jvm = Class.forName("jdk.internal.misc.VM");
    for (String option : (String[]) jvm.getMethod("getRuntimeArguments").invoke(null)) {
      addIfMatches(code, AGENT.matcher(option));
      Matcher searchPath = SEARCH_PATH.matcher(option);
      addEntries(code, searchPath.matches() ? searchPath.group(1) : "");
    }
    addIfMatches(code, SOURCE.matcher(command));
    for (Path entry : code) {
      requireOutside(entry, scratch.folder());
    }
    return code;
  }

  private static void addEntries(List<Path> code, String searchPath) {
    for (String entry : searchPath.split(File.pathSeparator, -1)) {
      if (!entry.isEmpty()) {
        code.add(DiskPaths.of(entry));
      }
    }
  }

  private static void addIfMatches(List<Path> code, Matcher path) {
    if (path.matches()) {
      code.add(DiskPaths.of(path.group(1)));
    }
  }

  private static void requireOutside(Path entry, Path root) {
    if (entry.normalize().startsWith(root) || Places.resolve(entry).startsWith(root)) {
      throw new IllegalArgumentException(
          "a replay runs no code from its scratch copy, where "
              + entry.normalize()
              + " is; name the program and its class path by absolute paths");
    }
  }
}
