package dev.runtrail.capture.process;

import dev.runtrail.capture.Parent;
import dev.runtrail.capture.file.DiskPaths;
import dev.runtrail.capture.file.Posix;
import dev.runtrail.log.LogFile;
import java.io.File;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What {@code /proc} shows of other processes. Without it, there seem to be none. */
final class ProcessTable {
  private static final int LONGEST = 4 << 20;
  private static final long EXEC_MILLIS = 20;
  private static final Pattern INNERMOST_PID = Pattern.compile("(?m)^NSpid:.*\\s(\\d+)$");
  private static final Pattern ANY_PARENT = Pattern.compile("parent=" + LogFile.RUN_ID);

  private ProcessTable() {}

  static boolean showsChildren() {
    return new File("/proc/thread-self/children").exists();
  }

  /**
   * The JVMs at or below a process, but none below those. Each pid maps to the one that the JVM
   * knows itself by, which differs in a sandbox.
   */
  static Map<String, String> jvmsFrom(long root) {
    Map<String, String> jvms = new HashMap<>();
    Deque<String> next = new ArrayDeque<>(List.of(Long.toString(root)));
    for (String pid; (pid = next.poll()) != null; ) {
      String[] threads = list("/proc/" + pid + "/task");
      // A fork of a JVM has its libraries until it calls exec, but only one thread.
      if (threads.length > 1 && read(pid, "maps").contains("/libjvm.so")) {
        Matcher own = INNERMOST_PID.matcher(read(pid, "status"));
        if (own.find()) {
          jvms.put(pid, own.group(1));
        }
        continue;
      }
      for (String thread : threads) {
        String children = read(pid, "task/" + thread + "/children").strip();
        if (!children.isEmpty()) {
          next.addAll(List.of(children.split(" ", -1)));
        }
      }
    }
    return jvms;
  }

  /** Whether the process is alive and was given this parent, so that it may yet begin a log. */
  static boolean descendsFrom(String pid, Parent parent) {
    return names(read(pid, "environ"), parent);
  }

  /** A sandbox adopts the JVMs that outlive their parents, whose logs still name those. */
  static boolean isAnothers(String pid, Parent parent) {
    String environment = read(pid, "environ");
    return ANY_PARENT.matcher(environment).find() && !names(environment, parent);
  }

  /** Looks twice, because a process shows no environment in the middle of an exec. */
  static boolean anyDescendsFrom(Parent parent) {
    if (lookFor(parent)) {
      return true;
    }
    try {
      Thread.sleep(EXEC_MILLIS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return lookFor(parent);
  }

  private static boolean names(String environment, Parent parent) {
    return Pattern.compile(Pattern.quote(parent.text()) + "(?!\\d)").matcher(environment).find();
  }

  private static boolean lookFor(Parent parent) {
    for (String name : list("/proc")) {
      if (Character.isDigit(name.charAt(0)) && descendsFrom(name, parent)) {
        return true;
      }
    }
    return false;
  }

  static String[] list(String folder) {
    String[] names = new File(folder).list();
    return names == null ? new String[0] : names;
  }

  private static String read(String pid, String file) {
    return Posix.peek(DiskPaths.of("/proc/" + pid + "/" + file), LONGEST);
  }
}
