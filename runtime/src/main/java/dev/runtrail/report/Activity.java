package dev.runtrail.report;

import dev.runtrail.log.NetConnect;
import dev.runtrail.log.RunStart;
import dev.runtrail.verify.Entry;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a stretch of records says that the program did. */
public final class Activity {
  /** One line of the summary. */
  public record Fact(String label, String text) {}

  private final Totals totals;

  Activity(Places places, Room room) {
    totals = new Totals(places, room);
  }

  public boolean isEmpty() {
    return totals.outline.isEmpty();
  }

  void add(Entry entry) {
    totals.add(entry);
  }

  /** To be called once, after the last record and before any other question. */
  public Map<Topic, List<List<String>>> tables() {
    if (totals.outline.end != null) {
      totals.gaps.add(totals.outline.end);
    }
    totals.network.connections.explain(totals.unfinished.origins().toList());
    Map<Topic, List<List<String>>> tables = new EnumMap<>(Topic.class);
    tables.put(Topic.GAPS, totals.gaps.rows());
    tables.put(Topic.VIOLATIONS, totals.rulings.violations.rows());
    tables.put(Topic.QUESTIONS, totals.rulings.questionRows());
    tables.put(Topic.CHANGES, totals.changes.rows());
    tables.put(Topic.CHILD_CHANGES, totals.childChanges.rows());
    tables.put(Topic.READS, totals.reads.rows());
    tables.put(Topic.SENT_TO_MODELS, totals.toModels.rows());
    tables.put(Topic.SENT_ELSEWHERE, totals.elsewhere.rows());
    tables.put(Topic.COMMANDS, totals.commands.rows());
    tables.put(Topic.ORIGINS, totals.network.originRows());
    tables.put(Topic.CONNECTIONS, totals.network.connections.rows());
    tables.put(Topic.KEYS, totals.models.credentials.rows());
    tables.put(Topic.MODELS, totals.models.rows());
    tables.put(Topic.TOOLS_ASKED_FOR, totals.models.toolsAskedFor.rows());
    tables.put(Topic.TOOLS, totals.tools.rows());
    tables.put(Topic.FAILURES, totals.failures.rows());
    tables.put(Topic.UNFINISHED, totals.unfinished.rows());
    tables.put(Topic.UNKNOWN, totals.unknown.rows());
    return tables;
  }

  /** {@code quote} sets recorded text apart from our own words. */
  public List<Fact> summary(UnaryOperator<String> quote) {
    return Stream.of(
            new Fact("Program", totals.outline.program(quote)),
            new Fact("Folder", totals.outline.folder(quote)),
            new Fact("Class", totals.outline.logClass()),
            new Fact(
                "Attached late",
                totals.gaps.wasAttachedLate()
                    ? "the program was already running, and all below counts from the attach"
                    : ""),
            new Fact("Time", totals.outline.course(quote)),
            new Fact("Policy", totals.rulings.summary()),
            new Fact("Changed", totals.changes.summary(quote)),
            new Fact("Changed by children or other programs", totals.childChanges.summary(quote)),
            new Fact("Read", totals.reads.summary(quote)),
            new Fact("Sent to a model", totals.toModels.summary(quote)),
            new Fact("Sent elsewhere", totals.elsewhere.summary(quote)),
            new Fact("Ran", totals.commands.summary()),
            new Fact("Sent", totals.network.summary()),
            new Fact(
                "Models",
                totals.models.summary(totals.outline.end)
                    + (totals.network.connections.anyOpened()
                        ? "; any calls over the other connections were not seen"
                        : "")),
            new Fact("Tools", totals.tools.summary()),
            new Fact("Failed", counted(totals.failures.count(), "file operation")),
            new Fact("Never finished", counted(totals.unfinished.count(), "action")))
        .filter(fact -> !fact.text().isEmpty())
        .toList();
  }

  public @Nullable RunStart start() {
    return totals.outline.start;
  }

  public List<ChangedFile> changedFiles() {
    return Stream.concat(totals.changes.files(), totals.childChanges.files()).toList();
  }

  public List<SentFile> sentFiles() {
    return Stream.concat(totals.toModels.files(), totals.elsewhere.files()).toList();
  }

  public boolean isUnfinished(long beginSeq) {
    return totals.unfinished.has(beginSeq);
  }

  public boolean isUnexplained(NetConnect connection) {
    return totals.network.connections.has(connection);
  }

  private static String counted(long n, String noun) {
    return n == 0 ? "" : Words.count(n, noun);
  }
}
