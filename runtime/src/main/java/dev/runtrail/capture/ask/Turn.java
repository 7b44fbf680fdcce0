package dev.runtrail.capture.ask;

import dev.runtrail.capture.file.UnixInternals;
import java.io.IOException;
import java.nio.file.Path;

/**
 * Lets one JVM at a time ask on a terminal, without the channel that a file lock would need. Each
 * makes a ticket, an empty folder beside the logs, and keeps it only if it then sees no other. A
 * ticket names its process, so one that a killed JVM left is known for that.
 */
final class Turn implements AutoCloseable {
  private static final int OWNER_ONLY = 0700;

  private final Path dir;
  private final String prefix;
  private final String ownId;

  Turn(Path dir, ProcessStatus own) {
    this.dir = dir;
    this.prefix = ".asking-" + own.terminal() + "-";
    this.ownId = own.id();
  }

  boolean take() throws IOException {
    Path ticket = dir.resolve(prefix + ownId);
    try {
      UnixInternals.call(
          UnixInternals.method("UnixNativeDispatcher", "mkdir", ticket.getClass(), int.class),
          ticket,
          OWNER_ONLY);
    } catch (ReflectiveOperationException e) {
      throw new IOException(e);
    }
    boolean isAlone = !seesAnother();
    if (!isAlone) {
      close();
    }
    return isAlone;
  }

  @Override
  public void close() {
    remove(ownId);
  }

  private boolean seesAnother() throws IOException {
    String[] names = dir.toFile().list();
    if (names == null) {
      throw new IOException("the logs' folder cannot be listed");
    }
    for (String name : names) {
      if (name.startsWith(prefix) && !name.equals(prefix + ownId)) {
        String id = name.substring(prefix.length());
        if (ProcessStatus.isAlive(id)) {
          return true;
        }
        remove(id);
      }
    }
    return false;
  }

  private void remove(String id) {
    Path ticket = dir.resolve(prefix + id);
    try {
      UnixInternals.call(
          UnixInternals.method("UnixNativeDispatcher", "rmdir", ticket.getClass()), ticket);
    } catch (IOException | ReflectiveOperationException e) {
      // It was never made, or another JVM was first.
    }
  }
}
