package dev.runtrail.report;

import dev.runtrail.log.Event;
import dev.runtrail.log.SampleLog;
import dev.runtrail.verify.Verifier;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Renders logs that a test holds in memory. */
final class Reports {
  private static final long AMPLE = 1L << 30;

  private Reports() {}

  static String of(Event... events) throws IOException {
    return of(new SampleLog().add(events).end().seal().text());
  }

  static String of(String log) throws IOException {
    return of(log, AMPLE);
  }

  static String of(String log, long memory) throws IOException {
    Path file = Files.writeString(Files.createTempFile("runtrail", ".jsonl"), log);
    try {
      return of(file, memory);
    } finally {
      Files.delete(file);
    }
  }

  static String of(Path log, long memory) throws IOException {
    MarkdownReport report = new MarkdownReport("name", memory);
    List<String> lines = new ArrayList<>();
    report.write(Verifier.read(log, report::add), lines::add);
    return String.join("\n", lines);
  }

  /** The rows under a heading, without the padding of their columns. */
  static List<String> section(String report, String title) {
    return report
        .lines()
        .dropWhile(line -> !line.equals("## " + title))
        .skip(2)
        .takeWhile(line -> !line.isEmpty())
        .map(line -> line.strip().replaceAll(" +", " "))
        .toList();
  }
}
