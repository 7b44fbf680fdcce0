package dev.runtrail.report;

import dev.runtrail.log.FileRef;
import java.util.Collection;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The files of one section, by path. */
final class FileTable<T extends Touched> {
  /** The order of a log is often nearly sorted, and is the order in memory. */
  private final Map<String, T> files = new LinkedHashMap<>();

  private final Map<Concern, Long> unlisted = new EnumMap<>(Concern.class);
  private final Places places;
  private final Room room;
  private final Supplier<T> blank;
  private @Nullable Listing<T> all;

  FileTable(Places places, Room room, Supplier<T> blank) {
    this.places = places;
    this.room = room;
    this.blank = blank;
  }

  /** Counts a record. Where there is no room for a new file, the result is a throw-away. */
  T touch(FileRef file, @Nullable String... hashes) {
    return touch(file, places.concern(file, hashes));
  }

  T touch(FileRef file, Concern concern) {
    String path = places.show(file.path());
    T touched = files.get(path);
    if (touched == null) {
      touched = blank.get();
      touched.path = path;
      if (room.take(Room.cost(path, file.realPath()), concern)) {
        files.put(path, touched);
      } else {
        unlisted.merge(concern, 1L, Long::sum);
      }
    }
    // A link can lead to several places in one run; the gravest is the one to show.
    if (concern.compareTo(touched.concern) <= 0) {
      touched.concern = concern;
      touched.realPath = file.realPath() == null ? touched.realPath : places.show(file.realPath());
    }
    touched.records++;
    return touched;
  }

  @Nullable T get(String shownPath) {
    return files.get(shownPath);
  }

  Collection<T> files() {
    return files.values();
  }

  /** Like {@link #list}, only after the last record. */
  Listing<T> all() {
    if (all == null) {
      all = list(files.values());
    }
    return all;
  }

  Listing<T> list(Collection<T> some) {
    return new Listing<>(some, unlisted, room);
  }
}
