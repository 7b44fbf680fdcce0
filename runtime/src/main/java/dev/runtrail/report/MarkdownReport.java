package dev.runtrail.report;

import dev.runtrail.log.RunStart;
import dev.runtrail.verify.Entry;
import dev.runtrail.verify.Verdict;
import java.util.List;
import java.util.function.Consumer;

/** Answers "what did it do?", keeping what a broken chain no longer vouches for apart. */
public final class MarkdownReport {
  private final Activity verified;
  private final Activity unverified;
  private String name;

  /** {@code name} stands in where the log does not hold its run id. */
  public MarkdownReport(String name) {
    this(name, Runtime.getRuntime().maxMemory() / 2);
  }

  MarkdownReport(String name, long memory) {
    Places places = new Places();
    Room room = new Room(memory);
    this.verified = new Activity(places, room);
    this.unverified = new Activity(places, room);
    this.name = name;
  }

  public void add(Entry entry) {
    if (entry.seq() == 0
        && entry.trusted()
        && entry.event() instanceof RunStart start
        && start.runId() != null) {
      name = start.runId();
    }
    (entry.trusted() ? verified : unverified).add(entry);
  }

  public void write(Verdict verdict, Consumer<String> out) {
    out.accept("# Run " + Page.code(name));
    Page page = new Page(out, "");
    page.block(List.of(verdict.line()));
    long firstDoubted = Math.max(verdict.records() - 1, 0);
    if (!unverified.isEmpty()) {
      page.block(
          List.of(
              "**Warning:** the records from seq "
                  + firstDoubted
                  + " on are unverified. They count only under \"Unverified records\" below."));
    }
    if (!verified.isEmpty()) {
      verified.writeTo(page);
    }
    if (!unverified.isEmpty()) {
      page.block(List.of("# Unverified records"));
      page.block(List.of("Any of these may have been altered or added, and others removed."));
      unverified.writeTo(new Page(out, "Unverified: "));
    }
  }
}
