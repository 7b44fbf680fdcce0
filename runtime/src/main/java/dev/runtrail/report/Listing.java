package dev.runtrail.report;

import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Some of a finished {@link FileTable}'s files, sorted by concern and folded at most once. */
final class Listing<T extends Touched> {
  /** How many credentials the summary names. */
  private static final int NAMED = 3;

  private final Map<Concern, List<T>> files = new EnumMap<>(Concern.class);
  private final Map<Concern, List<Folding.Group<T>>> folded = new EnumMap<>(Concern.class);
  private final Map<Concern, Long> unlisted;
  private final Room room;
  private final int size;

  /** {@code unlisted} counts the records of files for which the table had no room. */
  Listing(Collection<T> some, Map<Concern, Long> unlisted, Room room) {
    this.unlisted = unlisted;
    this.room = room;
    this.size = some.size();
    some.forEach(file -> of(file.concern).add(file));
  }

  Stream<T> files() {
    return files.values().stream().flatMap(List::stream);
  }

  /** How many files these are, and how many of them call for a look. */
  String summary(UnaryOperator<String> quote) {
    List<T> credentials = of(Concern.CREDENTIAL);
    String[] names =
        credentials.stream()
            .map(file -> file.path)
            .sorted()
            .limit(NAMED)
            .map(quote)
            .toArray(String[]::new);
    return (unlisted.isEmpty() ? "" : "over ")
        + Words.list(
            Words.count(size, "file"),
            Words.ifAny(credentials.size(), "named like a credential")
                + Words.aside(Words.list(names), credentials.size() > NAMED ? "…" : ""),
            Words.ifAny(of(Concern.GIT).size(), "among git's hooks and settings"),
            Words.ifAny(of(Concern.OUTSIDE).size(), "outside the workspace"));
  }

  /** Gravest first, each kind folded by folder; {@code cells} describes one file or several. */
  List<List<String>> rows(BiFunction<String, List<T>, List<String>> cells) {
    List<List<String>> rows = new ArrayList<>();
    boolean allOrdinary = of(Concern.WORKSPACE).size() == size;
    for (Concern concern : Concern.values()) {
      String label = allOrdinary && concern == Concern.WORKSPACE ? "" : concern.label;
      for (Folding.Group<T> group : fold(concern)) {
        List<String> row = new ArrayList<>(cells.apply(group.label(), group.files()));
        row.add(0, label);
        rows.add(row);
      }
      Long records = unlisted.get(concern);
      if (records != null) {
        rows.add(List.of(label, Room.shortage(records)));
      }
    }
    return rows;
  }

  /** What each of those rows stands for. */
  Stream<Folding.Group<T>> groups() {
    return Stream.of(Concern.values()).flatMap(concern -> fold(concern).stream());
  }

  private List<Folding.Group<T>> fold(Concern concern) {
    // The runtime's one row is a count.
    int rows = concern == Concern.RUNTIME ? concern.rows : room.rows(concern.rows);
    return folded.computeIfAbsent(concern, unused -> Folding.fold(of(concern), rows));
  }

  private List<T> of(Concern concern) {
    return files.computeIfAbsent(concern, unused -> new ArrayList<>());
  }
}
