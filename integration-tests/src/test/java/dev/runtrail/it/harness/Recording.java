package dev.runtrail.it.harness;

import static org.assertj.core.api.Assertions.assertThat;

import dev.runtrail.log.Begin;
import dev.runtrail.log.Event;
import dev.runtrail.log.FileRead;
import dev.runtrail.log.FileRef;
import dev.runtrail.log.FileWrite;
import dev.runtrail.verify.Verdict;
import dev.runtrail.verify.Verifier;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A log that a forked JVM left. */
public record Recording(Path file, Verdict verdict, List<Event> events, List<Begin> unfinished) {

  public static Recording read(Path file) throws IOException {
    List<Event> events = new ArrayList<>();
    Map<Long, Begin> unfinished = new TreeMap<>();
    Verdict verdict =
        Verifier.read(
            file,
            entry -> {
              Event event = entry.event();
              if (event instanceof Begin begin) {
                unfinished.put(entry.seq(), begin);
              } else if (event instanceof Event.Finishing end && end.beginSeq() != null) {
                assertThat(unfinished.remove(end.beginSeq())).as("begin of %s", end).isNotNull();
              }
              if (event != null) {
                events.add(event);
              }
            });
    return new Recording(file, verdict, events, List.copyOf(unfinished.values()));
  }

  /** Every log in a folder, oldest first. */
  public static List<Recording> allIn(Path dir) throws IOException {
    List<Recording> recordings = new ArrayList<>();
    try (Stream<Path> files = Files.list(dir)) {
      for (Path file : files.filter(path -> path.toString().endsWith(".jsonl")).sorted().toList()) {
        recordings.add(read(file));
      }
    }
    return recordings;
  }

  public <T> List<T> all(Class<T> type) {
    return events.stream().filter(type::isInstance).map(type::cast).toList();
  }

  public <T> T only(Class<T> type) {
    assertThat(all(type)).hasSize(1);
    return all(type).get(0);
  }

  /** The names of the files written, in the log's order. */
  public List<String> namesWritten() {
    return all(FileWrite.class).stream().map(write -> nameOf(write.file())).toList();
  }

  /** The names of the files read in the workspace, in the log's order. */
  public List<String> namesRead() {
    return all(FileRead.class).stream()
        .filter(read -> read.file().scope().equals("workspace"))
        .map(read -> nameOf(read.file()))
        .toList();
  }

  private static String nameOf(FileRef file) {
    return Path.of(file.path()).getFileName().toString();
  }

  /** As the packaged jar prints it. */
  public String report() throws Exception {
    return Cli.run(file.getParent(), "report", file.toString()).stdout();
  }

  public String text() throws IOException {
    return Files.readString(file);
  }
}
