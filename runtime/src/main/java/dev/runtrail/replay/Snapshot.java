package dev.runtrail.replay;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.runtrail.replay.Documents.Members;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributeView;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Restores the files that a take began with, before anything else runs in the scratch folder. */
final class Snapshot {
  /** A folder as it was named, and where that led. */
  private record Reached(Path named, Path real) {}

  private final Scratch scratch;

  /** A folder's files come one after another, and reaching it costs more than making one. */
  private @Nullable Reached last;

  private Snapshot(Scratch scratch) {
    this.scratch = scratch;
  }

  static void restore(Take take, Timeline timeline, Scratch scratch) throws IOException {
    Snapshot snapshot = new Snapshot(scratch);
    scratch.makeFolder(scratch.place(take.workspace()));
    List<Members> tree = timeline.tree.entries;
    for (Members entry : tree) {
      snapshot.make(entry);
    }
    for (Effect effect : timeline.atStart) {
      effect.apply(scratch);
    }
    scratch.makeFolder(scratch.place(take.cwd()));
    for (Members entry : tree) {
      Path place = scratch.place(entry.text("path"));
      if (Files.exists(place, NOFOLLOW_LINKS)) {
        FileTime modified = FileTime.fromMillis(entry.number("modified"));
        Files.getFileAttributeView(place, BasicFileAttributeView.class, NOFOLLOW_LINKS)
            .setTimes(modified, modified, null);
      }
    }
  }

  private void make(Members entry) throws IOException {
    String path = entry.text("path");
    switch (entry.text("kind")) {
      case "folder" -> scratch.makeFolder(scratch.place(path));
      case "link" -> {
        last = null;
        scratch.link(path, entry.text("target"));
      }
      default -> makeFile(reach(path), entry);
    }
  }

  private Path reach(String path) throws IOException {
    Path place = scratch.place(path);
    if (last == null || !last.named.equals(place.resolveSibling(""))) {
      last = new Reached(place.resolveSibling(""), scratch.reach(path).resolveSibling(""));
    }
    scratch.requireOpen();
    return last.real.resolve(place.getFileName());
  }

  /** A file that was never opened is only a name and a size, which take no room. */
  private static void makeFile(Path place, Members entry) throws IOException {
    Scratch.remove(place);
    try (RandomAccessFile file = new RandomAccessFile(place.toFile(), "rw")) {
      file.setLength(entry.number("bytes"));
    }
    if (entry.text("executable").equals("true")) {
      place.toFile().setExecutable(true);
    }
  }
}
