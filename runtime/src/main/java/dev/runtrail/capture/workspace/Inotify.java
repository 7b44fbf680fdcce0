package dev.runtrail.capture.workspace;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.runtrail.capture.file.DiskPaths;
import dev.runtrail.capture.file.Posix;
import dev.runtrail.capture.file.UnixInternals;
import java.io.BufferedReader;
import java.io.FileInputStream;
import java.io.FileReader;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Linux's notices of changes in folders. The kernel queues one before the changing call returns, so
 * a {@link #drain} after a child's end has them all. A {@code WatchService} would add a thread, and
 * could not say when it has caught up.
 */
final class Inotify {
  interface Listener {
    void changed(String path, boolean isFolder, boolean wasWritten);

    /** The folder itself was deleted or moved. */
    void lost(String folder);

    void overflowed();
  }

  private static final int MODIFY = 0x2;
  private static final int CLOSE_WRITE = 0x8;
  private static final int MOVE_CREATE_DELETE = 0x3c0;
  private static final int MOVE_SELF = 0x800;
  private static final int OVERFLOW = 0x4000;
  private static final int WATCH_GONE = 0x8000;
  private static final int ONLY_FOLDER_NO_LINK_NO_UNLINKED = 0x7000000;
  private static final int IS_FOLDER = 0x40000000;
  private static final int MASK =
      MODIFY | CLOSE_WRITE | MOVE_CREATE_DELETE | MOVE_SELF | ONLY_FOLDER_NO_LINK_NO_UNLINKED;

  /** More than the kernel queues, so that only a writer who outruns us is cut off. */
  private static final int MOST_READS = 512;

  /** The JDK's poll waits for one of two descriptors, and one that is not open answers at once. */
  private static final int NEVER_OPEN = Integer.MAX_VALUE;

  private final int descriptor;
  private final FileInputStream in;
  private final Method poll;
  private final Method addWatch;
  private final Method toNative;
  private final Method address;
  private final Method release;
  private final long mostWatches;
  private final Map<Integer, String> folders = new HashMap<>();
  private final ByteBuffer events = ByteBuffer.allocate(8 << 10).order(ByteOrder.nativeOrder());

  private Inotify() throws ReflectiveOperationException, IOException {
    Class<?> path = RawPaths.path("").getClass();
    poll = UnixInternals.method("LinuxWatchService", "poll", int.class, int.class);
    addWatch =
        UnixInternals.method(
            "LinuxWatchService", "inotifyAddWatch", int.class, long.class, int.class);
    toNative = UnixInternals.method("UnixNativeDispatcher", "copyToNativeBuffer", path);
    address = UnixInternals.method("NativeBuffer", "address");
    release = UnixInternals.method("NativeBuffer", "release");
    try (var limit =
        new BufferedReader(new FileReader("/proc/sys/fs/inotify/max_user_watches", ISO_8859_1))) {
      // The limit is shared with the host and with the user's other programs.
      mostWatches = Long.parseLong(limit.readLine()) / 2;
    }
    descriptor = (Integer) UnixInternals.method("LinuxWatchService", "inotifyInit").invoke(null);
    UnixInternals.method("LinuxWatchService", "configureBlocking", int.class, boolean.class)
        .invoke(null, descriptor, false);
    in = Posix.borrow(descriptor);
  }

  /** Null on another system, or if the user has no instance left. */
  static @Nullable Inotify open() {
    try {
      return new Inotify();
    } catch (ReflectiveOperationException | IOException e) {
      return null;
    }
  }

  /** False if changes in this folder will give no notice. */
  boolean watch(String folder) {
    if (folders.size() >= mostWatches) {
      return false;
    }
    try {
      Object name = toNative.invoke(null, DiskPaths.forKernel(RawPaths.path(folder)));
      try {
        folders.put(
            (Integer) addWatch.invoke(null, descriptor, address.invoke(name), MASK), folder);
        return true;
      } finally {
        release.invoke(name);
      }
    } catch (ReflectiveOperationException e) {
      return false;
    }
  }

  void drain(Listener listener) {
    for (int reads = 0; reads < MOST_READS && !isEmpty() && fill(); reads++) {
      while (events.hasRemaining()) {
        int watch = events.getInt();
        int mask = events.getInt();
        events.getInt(); // The cookie that pairs the two halves of a move.
        byte[] padded = new byte[events.getInt()];
        events.get(padded);
        String folder = (mask & WATCH_GONE) != 0 ? folders.remove(watch) : folders.get(watch);
        if ((mask & OVERFLOW) != 0) {
          listener.overflowed();
        } else if (folder != null && (mask & (WATCH_GONE | MOVE_SELF)) != 0) {
          listener.lost(folder);
        } else if (folder != null && padded.length > 0) {
          String name = new String(padded, ISO_8859_1);
          listener.changed(
              folder + "/" + name.substring(0, name.indexOf(0)),
              (mask & IS_FOLDER) != 0,
              (mask & MODIFY) != 0);
        }
      }
    }
  }

  void close() {
    Posix.close(descriptor);
  }

  /** Asks first, because an empty queue is the rule and fails a read with a costly exception. */
  private boolean isEmpty() {
    try {
      return (Integer) poll.invoke(null, descriptor, NEVER_OPEN) == 1;
    } catch (ReflectiveOperationException e) {
      return false;
    }
  }

  private boolean fill() {
    try {
      events.clear().limit(in.read(events.array()));
      return true;
    } catch (IOException wouldBlock) {
      return false;
    }
  }
}
