package dev.runtrail.verify;

import dev.runtrail.log.Field;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Checks one run's lines as they arrive, by the rules that {@link Verifier} applies to a file. */
public final class GrowingChain {
  public static final int LONGEST_LINE = Lines.LONGEST;

  private final String runId;
  private final Links links = new Links(Path.of("the log"));
  private final PlainParser plain = new PlainParser();

  public GrowingChain(String runId) {
    this.runId = runId;
  }

  /** Goes on after a line that was checked before. False if it is no record. */
  public boolean resumeAfter(byte[] text) {
    return parse(text) instanceof Line.Parsed record && links.resumeAfter(record);
  }

  /** Adds a line without its newline, or says why it does not belong. */
  public @Nullable String add(byte[] text) throws NotALogException {
    Line line = parse(text);
    if (!(line instanceof Line.Parsed record)) {
      return ((Line.Malformed) line).problem();
    }
    boolean startsThisRun =
        record.fields().has(Field.V) && runId.equals(record.fields().text(Field.RUN_ID));
    return links.isEmpty() && !startsThisRun ? "does not start this run" : links.add(record);
  }

  public Verdict verdict() {
    return links.atEnd();
  }

  private Line parse(byte[] text) {
    Line line = plain.parse(text);
    return line != null ? line : TreeParser.parse(text);
  }
}
