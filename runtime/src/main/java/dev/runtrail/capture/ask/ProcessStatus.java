package dev.runtrail.capture.ask;

import dev.runtrail.capture.file.DiskPaths;
import dev.runtrail.capture.file.Posix;
import java.io.IOException;

/**
 * What Linux says of a process.
 *
 * @param id its number and its start, which no later process shares
 * @param terminal the device number of its controlling terminal
 */
record ProcessStatus(String id, String terminal, boolean isAlive, boolean isInForeground) {
  private static final int LONGEST = 4096;

  // Counted from the first field after the program's name, which may hold anything.
  private static final int STATE = 0;
  private static final int GROUP = 2;
  private static final int TERMINAL = 4;
  private static final int TERMINALS_GROUP = 5;
  private static final int START = 19;

  static ProcessStatus own() throws IOException {
    return of("self");
  }

  static ProcessStatus of(String pid) throws IOException {
    String line = Posix.peek(DiskPaths.of("/proc/" + pid + "/stat"), LONGEST);
    if (line.isEmpty()) {
      throw new IOException("/proc does not show the process " + pid);
    }
    String[] fields = line.substring(line.lastIndexOf(')') + 2).split(" ", -1);
    return new ProcessStatus(
        line.substring(0, line.indexOf(' ')) + "-" + fields[START],
        fields[TERMINAL],
        !fields[STATE].equals("Z"),
        fields[GROUP].equals(fields[TERMINALS_GROUP]));
  }

  static boolean isAlive(String id) {
    try {
      ProcessStatus status = of(id.split("-", -1)[0]);
      return status.isAlive && status.id.equals(id);
    } catch (IOException gone) {
      return false;
    }
  }
}
