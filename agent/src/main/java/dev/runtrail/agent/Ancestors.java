package dev.runtrail.agent;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Optional;

/**
 * What {@code /proc} shows of the processes above this one. Threads' names are among the few things
 * that a sandbox, or another user, may read there.
 */
final class Ancestors {
  private Ancestors() {}

  /** Also true where a sandbox hides them, which bubblewrap does by being process 1. */
  static boolean mayBeRecorded() {
    for (Optional<ProcessHandle> above = ProcessHandle.current().parent();
        above.isPresent();
        above = above.get().parent()) {
      long pid = above.get().pid();
      if (hasThread(pid, Housekeeper.NAME) || (pid == 1 && hasThread(pid, "bwrap"))) {
        return true;
      }
    }
    return false;
  }

  private static boolean hasThread(long pid, String name) {
    File[] threads = new File("/proc/" + pid + "/task").listFiles();
    for (File thread : threads == null ? new File[0] : threads) {
      try {
        if (Files.readString(thread.toPath().resolve("comm")).equals(name + "\n")) {
          return true;
        }
      } catch (IOException e) {
        // It has ended, or its name is not text.
      }
    }
    return false;
  }
}
