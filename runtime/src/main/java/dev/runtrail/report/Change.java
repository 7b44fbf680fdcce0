package dev.runtrail.report;

import dev.runtrail.log.FileDelete;
import dev.runtrail.log.FileWrite;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The net effect of a run on one path. */
final class Change extends Touched {
  enum Kind {
    CREATED,
    MODIFIED,
    /** Deleted or moved away, and then made again. */
    REPLACED,
    /** Written without hashes, so that nobody knows whether it is new or different. */
    WRITTEN,
    LINKED,
    RENAMED,
    DELETED,
    MOVED,
    UNCHANGED,
    /** Created and removed again. */
    TEMPORARY;

    String word() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  static final String FOLDER = "directory";

  /** Where a folder above this file went after the file's last record. */
  @Nullable String folderMovedTo;

  /** The place of this file's last write among all writes. */
  long lastWrite;

  /** The name that this file's content had before the run, if it came here by moves. */
  @Nullable String origin;

  private @Nullable String firstHash;
  private @Nullable String lastHash;
  private @Nullable String unhashed;
  private @Nullable String linkTo;
  private @Nullable String movedTo;
  private boolean isNew;
  private boolean exists;
  private boolean wasRemoved;
  private boolean stillOpen;
  private long writes;
  private LineCounts lines = LineCounts.NONE;

  void write(FileWrite write, @Nullable String shownLink) {
    linkTo = shownLink;
    // Of two writers that overlap, the second to close finds the same change as the first.
    boolean isRepeat = lastHash != null && lastHash.equals(write.afterHash());
    arrive(write);
    lines = shownLink == null && !isRepeat ? lines.plus(LineCounts.of(write)) : lines;
    writes++;
  }

  /** {@code source} is what the run has done so far to the name {@code from}, if anything. */
  void moveIn(FileWrite write, String from, @Nullable Change source) {
    arrive(write);
    String oldName = source == null || !source.isNew ? from : source.origin;
    if (oldName != null) {
      origin = path.equals(oldName) ? null : oldName;
    }
    linkTo = source == null ? null : source.linkTo;
    if (oldName != null && write.beforeHash() == null) {
      // The record counts every line as added, but a rename adds none.
      lines = source == null ? LineCounts.NONE : source.lines;
    } else {
      lines = lines.plus(LineCounts.of(write));
      writes++;
    }
  }

  void delete(FileDelete delete, @Nullable String shownTarget) {
    firstHash = records == 1 ? delete.beforeHash() : firstHash;
    movedTo = shownTarget;
    unhashed = delete.unhashed();
    exists = false;
    lastHash = null;
    wasRemoved = true;
  }

  Kind kind() {
    if (!exists) {
      return isNew ? Kind.TEMPORARY : movedTo == null ? Kind.DELETED : Kind.MOVED;
    } else if (linkTo != null) {
      return Kind.LINKED;
    } else if (origin != null) {
      return isNew || firstHash == null ? Kind.RENAMED : Kind.REPLACED;
    } else if (isNew) {
      return Kind.CREATED;
    } else if ((firstHash != null && firstHash.equals(lastHash)) || path.equals("/dev/null")) {
      return Kind.UNCHANGED;
    }
    return wasRemoved ? Kind.REPLACED : firstHash == null ? Kind.WRITTEN : Kind.MODIFIED;
  }

  boolean exists() {
    return exists;
  }

  boolean isRemovedFolder() {
    return kind() == Kind.DELETED && FOLDER.equals(unhashed);
  }

  LineCounts lines() {
    return switch (kind()) {
      case CREATED -> lines.net();
      case MODIFIED, REPLACED, WRITTEN, RENAMED -> lines;
      default -> LineCounts.NONE;
    };
  }

  String notes() {
    if (!exists) {
      return Words.aside(linkNote(), Words.labelled("to ", movedTo), Words.labelled("", unhashed));
    } else if (linkTo != null) {
      return Words.aside("to " + linkTo);
    }
    return Words.aside(
        linkNote(),
        Words.labelled("from ", origin),
        unhashed != null ? unhashed : lines().incomplete() ? "binary or large" : "",
        Words.repeated(writes, "write"),
        stillOpen ? "still open at the end" : "",
        Words.labelled("its folder moved to ", folderMovedTo));
  }

  private void arrive(FileWrite write) {
    if (records == 1) {
      firstHash = write.beforeHash();
      isNew = write.created() || (firstHash == null && write.unhashed() == null);
    } else if (!exists) {
      lines = LineCounts.NONE;
      origin = null;
    }
    exists = true;
    unhashed = write.unhashed();
    lastHash = write.afterHash();
    stillOpen = write.stillOpen();
  }
}
