package dev.runtrail.capture.file;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Is told of the changes that the log explains, by their real paths. */
public interface OwnChanges {
  /** Each is followed by one {@link #ended}, after any of the other calls. */
  void begins(Path path);

  void written(Path path, @Nullable String hash);

  void deleted(Path path);

  void folderMoved(Path from, Path to);

  void ended(Path path);
}
