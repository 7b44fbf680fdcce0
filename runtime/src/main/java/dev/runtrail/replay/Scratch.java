package dev.runtrail.replay;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;

/**
 * A private folder that stands for the whole file system: {@code root/etc/hosts} is {@code
 * /etc/hosts}. Every path from a bundle passes through here, and none leads out.
 */
public final class Scratch implements Closeable {
  private static final int MOST_LINKS = 40;
  private static final Path TOP = Path.of("/");

  final Path folder;
  final Path root;

  /** Empty folders, for the command to start in: a launcher must find none of a bundle's files. */
  final Path lobby;

  private boolean isClosed;

  public Scratch() throws IOException {
    folder = Files.createTempDirectory("runtrail-replay-").toRealPath();
    root = Files.createDirectory(folder.resolve("root"));
    lobby = folder.resolve("lobby");
  }

  public Path folder() {
    return folder;
  }

  /** Where a recorded path lies. {@code ..} stops at the top, as it does on a real file system. */
  Path place(String recorded) {
    return root.resolve(TOP.relativize(TOP.resolve(recorded).normalize()));
  }

  /** As {@link #place}, with the folders above it made, and no link among them that leads out. */
  Path reach(String recorded) throws IOException {
    Path place = place(recorded);
    if (place.equals(root)) {
      throw new IOException("'" + recorded + "' names no file");
    }
    return makeFolder(place.resolveSibling("")).resolve(place.getFileName());
  }

  synchronized Path makeFolder(Path place) throws IOException {
    requireOpen();
    return makeFolder(place, MOST_LINKS);
  }

  synchronized void requireOpen() throws IOException {
    if (isClosed) {
      throw new IOException("the replay was stopped");
    }
  }

  private Path makeFolder(Path place, int linksLeft) throws IOException {
    Path existing = place;
    while (!Files.exists(existing, NOFOLLOW_LINKS)) {
      existing = existing.resolveSibling("");
    }
    if (linksLeft > 0 && Files.isSymbolicLink(existing) && !Files.exists(existing)) {
      // A link to a folder outside the workspace, of which nothing has been restored yet.
      Path target = existing.resolveSibling(Files.readSymbolicLink(existing)).normalize();
      makeFolder(inside(target, place), linksLeft - 1);
    }
    Path real = inside(existing.toRealPath(), place);
    return Files.createDirectories(real.resolve(existing.relativize(place)));
  }

  /** The target is made absolute, so that the link stays inside wherever it is moved. */
  void link(String recorded, String target) throws IOException {
    Path link = reach(recorded);
    remove(link);
    Files.createSymbolicLink(link, place(TOP.resolve(recorded).resolveSibling(target).toString()));
  }

  /** Follows no link. */
  static void remove(Path path) throws IOException {
    try {
      Files.deleteIfExists(path);
    } catch (DirectoryNotEmptyException full) {
      Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rwx------"));
      try (DirectoryStream<Path> children = Files.newDirectoryStream(path)) {
        for (Path child : children) {
          remove(child);
        }
      }
      Files.deleteIfExists(path);
    }
  }

  @Override
  public synchronized void close() throws IOException {
    isClosed = true;
    try {
      remove(folder);
    } catch (DirectoryNotEmptyException | NoSuchFileException e) {
      remove(folder); // A signal has closed it while one last file was being restored.
    }
  }

  private Path inside(Path real, Path wanted) throws IOException {
    if (!real.startsWith(root)) {
      throw new IOException("/" + root.relativize(wanted) + " leads out of the scratch folder");
    }
    return real;
  }
}
