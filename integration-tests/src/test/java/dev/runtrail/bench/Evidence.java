package dev.runtrail.bench;

import dev.runtrail.log.Field;
import dev.runtrail.log.Fields;
import dev.runtrail.log.Gap;
import dev.runtrail.log.ProviderRequest;
import dev.runtrail.verify.PayloadCheck;
import dev.runtrail.verify.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;

/** A recorder that records nothing is fast, so a run counts only if it left what it should. */
final class Evidence {
  /** Stands for a type, and counts the files that requests list in {@code carries}. */
  static final String CARRIED = "carried";

  /** At least {@code count} records of a Runtrail type; those of files lie in {@code folder}. */
  record Expected(String type, String folder, long count) {}

  /** What a tool wrote down; the path is empty where no file is concerned. */
  private record Seen(String type, String path) {}

  private Evidence() {}

  static void check(Fork fork, List<Expected> expected) throws IOException {
    Scratch scratch = fork.scratch();
    switch (fork.tool()) {
      case BARE -> {}
      case RUNTRAIL, FULL, RUN -> require(fork, expected, inLog(log(scratch)));
      case WITNESS -> require(fork, expected, inLog(scratch.witnessCopy(log(scratch))));
      case JFR -> require(fork, knownToJfr(expected), inFlightRecording(scratch.records));
      case FLOOR, STRACE -> requireInLines(fork, expected);
      case OTEL -> {
        // With no exporter, its greeting is all that it leaves.
        if (!fork.stderr().contains("opentelemetry-javaagent - version: ")) {
          throw new Failure("OpenTelemetry's agent did not start");
        }
      }
    }
  }

  static Path log(Scratch scratch) throws IOException {
    try (Stream<Path> files = Files.list(scratch.records)) {
      return files
          .filter(file -> file.toString().endsWith(".jsonl"))
          .findAny()
          .orElseThrow(() -> new Failure("Runtrail left no log"));
    }
  }

  private static List<Seen> inLog(Path log) throws IOException {
    List<Seen> seen = new ArrayList<>();
    Verdict verdict =
        PayloadCheck.read(
            log,
            entry -> {
              if (entry.event() instanceof Gap gap
                  && gap.reason().matches("hook_.*|records_lost")) {
                throw new Failure("Runtrail's log has a gap: " + gap.reason() + " " + gap.detail());
              }
              Fields fields = entry.fields();
              seen.add(new Seen(fields.textOrEmpty(Field.TYPE), fields.textOrEmpty(Field.PATH)));
              if (entry.event() instanceof ProviderRequest request) {
                request.carries().forEach(file -> seen.add(new Seen(CARRIED, file.path())));
              }
            });
    if (verdict.kind() != Verdict.Kind.INTACT) {
      throw new Failure("Runtrail's log: " + verdict.line());
    }
    return seen;
  }

  private static List<Expected> knownToJfr(List<Expected> expected) {
    return expected.stream()
        .filter(one -> one.type.matches("file_read|file_write|shell_exec"))
        .toList();
  }

  private static List<Seen> inFlightRecording(Path file) throws IOException {
    List<Seen> seen = new ArrayList<>();
    for (RecordedEvent event : RecordingFile.readAllEvents(file)) {
      switch (event.getEventType().getName()) {
        case "jdk.FileRead" -> seen.add(new Seen("file_read", "/" + event.getString("path")));
        case "jdk.FileWrite" -> seen.add(new Seen("file_write", "/" + event.getString("path")));
        case "jdk.ProcessStart" -> seen.add(new Seen("shell_exec", ""));
        default -> {}
      }
    }
    return seen;
  }

  private static void require(Fork fork, List<Expected> expected, List<Seen> seen) {
    for (Expected one : expected) {
      Stream<Seen> ofType = seen.stream().filter(record -> record.type.equals(one.type));
      String folder = "/" + one.folder + "/";
      requireCount(fork, one, ofType.filter(it -> it.path.isEmpty() || it.path.contains(folder)));
    }
  }

  private static void requireInLines(Fork fork, List<Expected> expected) throws IOException {
    List<String> calls = Files.readAllLines(fork.scratch().records);
    for (Expected one : expected) {
      if (!one.type.matches("provider_request|" + CARRIED)) {
        boolean traced = fork.tool() == Tool.STRACE && one.type.equals("shell_exec");
        String mark = traced ? "execve(" : one.folder + "/";
        requireCount(fork, one, calls.stream().filter(call -> call.contains(mark)));
      }
    }
  }

  private static void requireCount(Fork fork, Expected expected, Stream<?> records) {
    long found = records.count();
    if (found < expected.count) {
      throw new Failure(
          "%s left %d records for the %d of %s (%s)"
              .formatted(fork.tool(), found, expected.count, expected.type, expected.folder));
    }
  }
}
