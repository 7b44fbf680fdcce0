package dev.runtrail.capture.workspace;

import dev.runtrail.capture.file.OwnChanges;
import dev.runtrail.capture.file.Posix;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import org.jspecify.annotations.Nullable;

/** Tells the {@link Tracker}, once there is one, of the changes that have records of their own. */
final class HostChanges implements OwnChanges {
  final BusyPaths busy = new BusyPaths();
  volatile @Nullable Tracker tracker;

  @Override
  public void begins(Path path) {
    String raw = RawPaths.of(path);
    Tracker started = tracker;
    if (started != null && !raw.isEmpty()) {
      started.checkBeforeOverwriting(raw);
    }
    busy.begin(raw);
  }

  @Override
  public void written(Path path, @Nullable String hash) {
    Tracker started = tracker;
    if (started != null) {
      String raw = RawPaths.of(path);
      // Of several writers, any may have hashed the file before another changed it.
      synchronized (started.tree) {
        BasicFileAttributes status = Posix.status(path);
        if (status == null || !status.isDirectory()) {
          started.tree.put(raw, Known.recorded(status, busy.overlapped(raw) ? null : hash));
        }
      }
    }
  }

  @Override
  public void deleted(Path path) {
    Tracker started = tracker;
    if (started != null) {
      started.tree.put(RawPaths.of(path), Known.ABSENT);
    }
  }

  @Override
  public void folderMoved(Path from, Path to) {
    Tracker started = tracker;
    if (started != null) {
      started.tree.move(RawPaths.of(from), RawPaths.of(to));
    }
  }

  @Override
  public void ended(Path path) {
    busy.end(RawPaths.of(path));
  }
}
