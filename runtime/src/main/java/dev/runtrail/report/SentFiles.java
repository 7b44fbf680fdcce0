package dev.runtrail.report;

import dev.runtrail.log.Carried;
import dev.runtrail.log.FileRef;
import dev.runtrail.log.ProviderRequest;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Files whose content was found in requests, by origin. */
final class SentFiles {
  private static final int MOST_ORIGINS = 50;
  private static final int MOST_FOR_CREDENTIALS = 200;
  private static final String OTHER_ORIGINS = "other origins";

  private static final class Sent extends Touched {
    long mostBytes;
    boolean inBody;
    boolean handedOver;
    boolean answered;
    long firstSeq;
  }

  private final Map<String, FileTable<Sent>> byOrigin = new LinkedHashMap<>();
  private final FileTable<Touched> handed;
  private final Places places;
  private final Room room;
  private final boolean toModels;

  SentFiles(Places places, Room room, boolean toModels) {
    this.toModels = toModels;
    this.places = places;
    this.room = room;
    this.handed = new FileTable<>(places, room, Touched::new);
  }

  void add(long seq, ProviderRequest exchange) {
    if (exchange.isBlocked()) {
      return;
    }
    boolean fits = byOrigin.size() < MOST_ORIGINS || byOrigin.containsKey(exchange.origin());
    for (Carried carried : exchange.carries()) {
      FileRef file = new FileRef(carried.path(), null, null);
      Concern concern = places.concern(carried);
      // Where a credential went is told long after other origins have been folded.
      boolean isNamed =
          fits || (concern == Concern.CREDENTIAL && byOrigin.size() < MOST_FOR_CREDENTIALS);
      Sent sent =
          byOrigin
              .computeIfAbsent(
                  isNamed ? exchange.origin() : OTHER_ORIGINS,
                  unused -> new FileTable<>(places, room, Sent::new))
              .touch(file, concern);
      // The first request to hand it over counts, or else the first of all.
      if (sent.records == 1 || (!sent.handedOver && exchange.handsOver(carried))) {
        sent.firstSeq = seq;
      }
      sent.mostBytes = Math.max(sent.mostBytes, carried.bytes());
      sent.inBody |= !carried.inHead();
      sent.answered |= exchange.statusCode() != null;
      if (exchange.handsOver(carried)) {
        sent.handedOver = true;
        handed.touch(file, concern);
      }
    }
  }

  String summary(UnaryOperator<String> quote) {
    return handed.files().isEmpty() ? "" : handed.all().summary(quote);
  }

  List<List<String>> rows() {
    List<List<String>> rows = new ArrayList<>();
    byOrigin.forEach(
        (origin, table) -> {
          for (List<String> cells :
              table.all().rows((label, files) -> List.of(label + notes(files)))) {
            List<String> row = new ArrayList<>(cells);
            row.add(0, origin);
            rows.add(row);
          }
        });
    return rows;
  }

  Stream<SentFile> files() {
    return byOrigin.entrySet().stream().flatMap(to -> files(to.getKey(), to.getValue()));
  }

  private Stream<SentFile> files(String origin, FileTable<Sent> table) {
    return table
        .all()
        .groups()
        .map(
            group -> {
              List<Sent> files = group.files();
              Sent first = files.get(0);
              boolean handedOver = files.stream().anyMatch(file -> file.handedOver);
              return new SentFile(
                  origin,
                  toModels,
                  first.concern,
                  group.label(),
                  notes(files),
                  handedOver,
                  first.firstSeq);
            });
  }

  private static String notes(List<Sent> files) {
    return Words.aside(
        Words.repeated(files.size(), "file"),
        Words.count(files.stream().mapToLong(file -> file.mostBytes).sum(), "byte"),
        files.size() > 1 ? "" : Words.repeated(files.get(0).records, "request"),
        files.stream().anyMatch(file -> file.inBody) ? "" : "only in a URL or header",
        files.stream().anyMatch(file -> file.answered) ? "" : "never answered");
  }
}
