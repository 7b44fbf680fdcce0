package dev.runtrail.it.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runtrail.log.ChildIo;
import dev.runtrail.log.Field;
import dev.runtrail.log.LogFile;
import dev.runtrail.log.Role;
import dev.runtrail.log.RunStart;
import dev.runtrail.log.Sha256;
import dev.runtrail.verify.Bundle;
import dev.runtrail.verify.Entry;
import dev.runtrail.verify.Verifier;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A replay bundle that a forked JVM left, all of whose payloads match. */
public record Contents(Path folder, Bundle bundle, List<Entry> entries) {
  public static Contents of(Recording recording) throws IOException {
    Path log = recording.file();
    List<Entry> entries = new ArrayList<>();
    Verifier.read(log, entries::add);
    Bundle bundle = Bundle.of(log);
    assertThat(bundle.verdict().line()).startsWith("✓").endsWith("payloads match");
    String runId = recording.only(RunStart.class).runId();
    return new Contents(log.resolveSibling(LogFile.bundleName(runId)), bundle, entries);
  }

  /** What must stand for a secret, made by other code than the agent's. */
  public static String marker(String secret) {
    return "[redacted:sha256:" + Sha256.of(secret).substring(0, 8) + "]";
  }

  public List<Entry> records(String type) {
    return entries.stream().filter(entry -> type.equals(entry.fields().text(Field.TYPE))).toList();
  }

  /** Null if the record has no such payload. */
  public String text(Entry entry, Role role) {
    String name = bundle.name(entry, role);
    try {
      return name == null ? null : new String(Files.readAllBytes(bundle.file(name)), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public Map<Role, String> texts(Entry entry) {
    Map<Role, String> texts = new EnumMap<>(Role.class);
    for (Role role : Role.values()) {
      texts.compute(role, (key, none) -> text(entry, role));
    }
    return texts;
  }

  /** The payloads of each record on the file with that name, in order. */
  public List<Map<Role, String>> ofFile(String name) {
    return entries.stream()
        .filter(entry -> entry.fields().textOrEmpty(Field.PATH).endsWith("/" + name))
        .map(this::texts)
        .toList();
  }

  /** What passed the pipes of the one child whose command holds the words. */
  public Map<Role, String> pipesOf(String words) {
    List<Entry> found =
        records(ChildIo.TYPE).stream().filter(io -> commandOf(io).contains(words)).toList();
    assertThat(found).as(words).hasSize(1);
    return texts(found.get(0));
  }

  public List<Path> files() throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.toList();
    }
  }

  private String commandOf(Entry io) {
    return text(entries.get(io.fields().number(Field.BEGIN_SEQ).intValue()), Role.COMMAND);
  }
}
