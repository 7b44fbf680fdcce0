package dev.runtrail.verify;

import dev.runtrail.log.Field;
import java.nio.file.Path;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Checks one run's lines as they arrive, by the rules that {@link Verifier} applies to a file. */
public final class GrowingChain {
  public static final int LONGEST_LINE = Window.LONGEST;

  private final String runId;
  private final Links links = new Links(Path.of("the log"));
  private final PlainParser plain = new PlainParser();

  public GrowingChain(String runId) {
    this.runId = runId;
  }

  /** Goes on after a line that was checked before. False if it is no record. */
  public boolean resumeAfter(byte[] text) {
    return plain.orInFull(text) instanceof Line.Parsed record && links.resumeAfter(record);
  }

  /** Adds a line without its newline, or says why it does not belong. */
  public @Nullable String add(byte[] text) throws NotALogException {
    Line line = plain.orInFull(text);
    if (!(line instanceof Line.Parsed record)) {
      return ((Line.Malformed) line).problem();
    } else if (!Arrays.equals(record.text(), text)) {
      // A reader of the copy could take its white space for the end of a line.
      return "is not canonical JSON";
    }
    boolean startsThisRun =
        record.fields().has(Field.V) && runId.equals(record.fields().text(Field.RUN_ID));
    return links.isEmpty() && !startsThisRun ? "does not start this run" : links.add(record);
  }

  /** The record that was added last. */
  public Entry last() {
    return links.last().entry(true);
  }

  public Verdict verdict() {
    return links.atEnd();
  }
}
