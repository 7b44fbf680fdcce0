package dev.runtrail.capture.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.runtrail.capture.bundle.Draft;
import dev.runtrail.capture.bundle.Json;
import dev.runtrail.capture.bundle.Store;
import dev.runtrail.capture.file.DiskPaths;
import dev.runtrail.capture.file.Posix;
import dev.runtrail.capture.redact.Redactor.Kind;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A bundle's list of the workspace at the start, nearest folders first. */
final class FirstTree {
  private static final int MOST_ENTRIES = 200_000;

  private final Coverage coverage;
  private final Draft lines;
  private final Deque<String> folders = new ArrayDeque<>();
  private int entries;

  private FirstTree(Store store, Coverage coverage) {

    this.coverage = coverage;
    this.lines = store.draft(Kind.OTHER);
  }

  /** The coverage must have read the ignore rules. */
  static @Nullable String store(Store store, Coverage coverage, String workspace) {
    FirstTree tree = new FirstTree(store, coverage);
    try {
      for (String folder = workspace; folder != null; folder = tree.folders.poll()) {
        tree.list(folder);
      }
    } catch (Entries.TooManyException e) {
      store.leftOut("the workspace's tree past " + MOST_ENTRIES + " entries");
    }
    return tree.lines.finish();
  }

  private void list(String folder) throws Entries.TooManyException {
    SortedSet<String> children = new TreeSet<>();
    try (DirectoryStream<Path> listing = Files.newDirectoryStream(RawPaths.path(folder))) {
      for (Path child : listing) {
        if (++entries > MOST_ENTRIES) {
          throw new Entries.TooManyException();
        }
        children.add(RawPaths.of(child));
      }
    } catch (IOException | DirectoryIteratorException e) {
      // It keeps its files to itself.
    }
    for (String child : children) {
      if (!coverage.isOfLogs(child)) {
        add(child);
      }
    }
  }

  private void add(String raw) {
    Path path = RawPaths.path(raw);
    BasicFileAttributes status = Posix.status(path);
    if (status == null || status.isOther()) {
      return;
    }
    Map<String, Object> entry = new HashMap<>();
    entry.put("path", DiskPaths.text(path));
    entry.put("modified", status.lastModifiedTime().toMillis());
    if (status.isDirectory()) {
      entry.put("kind", "folder");
      if (coverage.listsInside(raw)) {
        folders.add(raw);
      }
    } else if (status.isRegularFile()) {
      entry.put("kind", "file");
      entry.put("bytes", status.size());
      entry.put(
          "executable",
          ((PosixFileAttributes) status).permissions().contains(PosixFilePermission.OWNER_EXECUTE));
    } else {
      try {
        entry.put("kind", "link");
        entry.put("target", new String(DiskPaths.bytes(Files.readSymbolicLink(path)), UTF_8));
      } catch (IOException gone) {
        return;
      }
    }
    Json.addLine(lines, entry);
  }
}
