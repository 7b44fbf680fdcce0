package dev.runtrail.agent.replay.file;

import dev.runtrail.agent.replay.detour.Detour;
import dev.runtrail.agent.replay.detour.Detours;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The class through which all of NIO reaches the kernel. */
final class SystemCalls {
  private static final String DISPATCHER = "sun.nio.fs.UnixNativeDispatcher";

  /** These take no path, and change nothing that a descriptor for reading could reach. */
  private static final Set<String> HARMLESS =
      Set.of(
          ("init getcwd dup close fclose rewind getlinelen fstat closedir read write strerror"
                  + " getpwuid getgrgid getpwnam getgrnam fgetxattr flistxattr"
                  + " fchmodatNoFollowSupported")
              .split(" "));

  private SystemCalls() {}

  /** A call that takes a path, whose native half is private. */
  static Detour onPath(String name, Detour.Handler handler) {
    return Detour.of(DISPATCHER, name, Disk.direct(handler)).optional();
  }

  /** A call that is itself native in some releases, and has a native half in others. */
  static Detour onDescriptor(String name, Detour.Handler handler) {
    return Detour.of(DISPATCHER, List.of(name, name + "0"), Disk.direct(handler))
        .from(
            DISPATCHER,
            "sun.nio.fs.UnixFileSystemProvider",
            "sun.nio.fs.UnixFileAttributeViews",
            "sun.nio.fs.UnixDirectoryStream",
            "sun.nio.fs.UnixSecureDirectoryStream")
        .optional();
  }

  /** Releases differ in which calls they have, so it is an unknown one that stops the JVM. */
  static void requireAllKnown(List<Detour> table) throws ClassNotFoundException {
    Set<String> detoured = new HashSet<>();
    for (Detour detour : table) {
      if (detour.owner().equals(DISPATCHER)) {
        detoured.addAll(detour.names());
      }
    }
    for (Method method : Class.forName(DISPATCHER).getDeclaredMethods()) {
      String name = method.getName();
      if (Modifier.isNative(method.getModifiers())
          && !detoured.contains(name)
          && !HARMLESS.contains(name.replace("0", ""))) {
        throw Detours.unsupported("it has the unknown system call " + name);
      }
    }
  }
}
