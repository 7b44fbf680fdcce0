package dev.runtrail.capture.carry;

import dev.runtrail.log.Carried;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The files found in one request's head or body, each with the most bytes that were shown. */
final class Findings {
  private final Map<String, Long> watched = new TreeMap<>();
  private final Map<String, Long> others = new TreeMap<>();

  void add(String path, long bytes, boolean isWatched) {
    if (bytes > 0) {
      (isWatched ? watched : others).merge(path, bytes, Math::max);
    }
  }

  /** Watched files come first, so that a list that has to be cut keeps them. */
  static List<Carried> list(Findings head, Findings body) {
    List<Carried> all = new ArrayList<>();
    merge(head.watched, body.watched, true, all);
    merge(head.others, body.others, false, all);
    return all;
  }

  private static void merge(
      Map<String, Long> head, Map<String, Long> body, boolean watched, List<Carried> all) {
    Map<String, Long> both = new TreeMap<>(head);
    body.forEach((path, bytes) -> both.merge(path, bytes, Math::max));
    both.forEach(
        (path, bytes) -> all.add(new Carried(path, bytes, watched, !body.containsKey(path))));
  }
}
