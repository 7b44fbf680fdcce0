package dev.runtrail.capture.workspace;

import dev.runtrail.capture.file.Posix;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What a folder holds now: the stamps of its files by name, and the paths of its folders. */
record Entries(SortedMap<String, Long> files, List<String> folders) {
  private static final int ENTRY_BYTES = 120;

  /** Thrown for a folder whose entries would not fit. */
  static final class TooManyException extends Exception {}

  /** Null if the folder is gone or unreadable. */
  static @Nullable Entries of(String folder, long room) throws TooManyException {
    Entries entries = new Entries(new TreeMap<>(), new ArrayList<>());
    long left = room;
    try (DirectoryStream<Path> children = Files.newDirectoryStream(RawPaths.path(folder))) {
      for (Path child : children) {
        left -= ENTRY_BYTES;
        if (left < 0) {
          throw new TooManyException();
        }
        BasicFileAttributes status = Posix.status(child);
        if (status != null && status.isDirectory()) {
          entries.folders.add(RawPaths.of(child));
        } else if (status != null) {
          entries.files.put(RawPaths.name(RawPaths.of(child)), Known.stampOf(status));
        }
      }
      return entries;
    } catch (IOException | DirectoryIteratorException e) {
      return null;
    }
  }
}
