package dev.runtrail.verify;

import dev.runtrail.log.Event;
import dev.runtrail.log.Field;
import dev.runtrail.log.RunStart;
import dev.runtrail.verify.Verdict.Kind;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads a log once, as a stream. There is no way to get its records without a verdict. */
public final class Verifier {
  private final Path file;
  private final SentLines records;
  private final Links links;
  private final @Nullable Consumer<Entry> reader;

  private Verifier(Path file, InputStream in, @Nullable Consumer<Entry> reader) throws IOException {
    this.file = file;
    this.records = new SentLines(in);
    this.links = new Links(file);
    this.reader = reader;
  }

  /** Stops at the first break. */
  public static Verdict verify(Path file) throws IOException {
    return open(file, null);
  }

  /** Hands over every record in order, those after a break as {@linkplain Entry untrusted}. */
  public static Verdict read(Path file, Consumer<Entry> reader) throws IOException {
    return open(file, reader);
  }

  /** What the first line says, unverified; null if it cannot be read or is no start. */
  static @Nullable RunStart claimedStart(Path file) {
    // Opening a pipe that is named like a log would wait for ever.
    if (!Files.isRegularFile(file)) {
      return null;
    }
    try (InputStream in = Files.newInputStream(file)) {
      return new Verifier(file, in, null).records.next() instanceof Line.Parsed first
              && Event.from(first.fields()) instanceof RunStart start
          ? start
          : null;
    } catch (IOException e) {
      return null;
    }
  }

  private static Verdict open(Path file, @Nullable Consumer<Entry> reader) throws IOException {
    if (Files.isDirectory(file)) {
      throw new NotALogException(file, "is a folder, not a log");
    }
    try (InputStream in = Odometer.open(file)) {
      return OtherFormats.read(file, in, reader);
    }
  }

  static Verdict read(Path file, InputStream in, @Nullable Consumer<Entry> reader)
      throws IOException {
    return new Verifier(file, in, reader).walk();
  }

  private Verdict walk() throws IOException {
    // Each record is held back until the next one has vouched for it.
    Line held = null;
    for (Line line; (line = records.next()) != null; held = line) {
      if (line instanceof Line.Malformed bad && isTorn(bad)) {
        deliver(held, true);
        return links.verdict(Kind.INCOMPLETE, "the last line is torn");
      }
      String problem =
          line instanceof Line.Malformed bad ? bad.problem() : links.add((Line.Parsed) line);
      if (problem != null) {
        return broken(held, line, "line " + records.number() + " " + problem);
      }
      deliver(held, true);
    }
    deliver(held, true);
    return links.atEnd();
  }

  private boolean isTorn(Line.Malformed line) throws IOException {
    return records.atEnd()
        && (!links.sealed() || records.isCopy())
        && (links.isEmpty() ? Remains.isTornStart(line.text()) : Remains.isTorn(line.text()));
  }

  private Verdict broken(@Nullable Line before, Line culprit, String reason) throws IOException {
    Line following = records.next();
    if (before == null && !isChained(culprit) && !isChained(following)) {
      throw new NotALogException(file, "is not a log: " + reason);
    }
    deliver(before, false);
    deliver(culprit, false);
    for (Line line = following; line != null && reader != null; line = records.next()) {
      deliver(line, false);
    }
    return links.verdict(Kind.BROKEN, reason);
  }

  private static boolean isChained(@Nullable Line line) {
    return line instanceof Line.Parsed record
        ? record.fields().has(Field.PREV_HASH)
        : line instanceof Line.Malformed bad && Remains.isChained(bad.text());
  }

  private void deliver(@Nullable Line line, boolean trusted) {
    if (reader != null && line instanceof Line.Parsed record) {
      reader.accept(record.entry(trusted));
    }
  }
}
