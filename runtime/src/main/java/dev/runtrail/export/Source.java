package dev.runtrail.export;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.runtrail.log.RunStart;
import dev.runtrail.verify.Awp;
import dev.runtrail.verify.Bundle;
import dev.runtrail.verify.Entry;
import dev.runtrail.verify.RunTree;
import dev.runtrail.verify.Verdict;
import dev.runtrail.verify.Verifier;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import org.jspecify.annotations.Nullable;

/** A run that is verified before any of it is exported, and held to that verdict afterwards. */
public final class Source {
  public interface Reader {
    void accept(Entry entry) throws IOException;
  }

  private final Path log;
  private final RunTree.Run run;
  private final Bundle bundle;
  private @Nullable String headReadAgain;

  public Source(Path log) throws IOException {
    if (Files.readAttributes(log, BasicFileAttributes.class).isOther()) {
      throw new IOException(log + " is verified first and then read again, so it must be a file");
    }
    this.log = log;
    this.bundle = Bundle.of(log);
    this.run = RunTree.Run.of(log);
  }

  public Verdict verdict() {
    return bundle.verdict();
  }

  /** Another chain or format would make a broken log look sound. */
  public boolean isFitToExport() {
    return verdict().kind() != Verdict.Kind.BROKEN && verdict().records() > 0;
  }

  public boolean isBundle() {
    RunStart start = run.start();
    return start != null && start.isBundle();
  }

  public String runId() {
    return run.id();
  }

  public Bundle bundle() {
    return bundle;
  }

  /** Hands over the records that the verdict is about, though a live run may have more by now. */
  public void read(Reader reader) throws IOException {
    try {
      Verifier.read(log, entry -> pass(entry, reader));
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
    if (headReadAgain == null || !headReadAgain.equals(verdict().head())) {
      throw new IOException(log + " was changed while it was exported, so discard the output");
    }
  }

  public void describe(JsonGenerator json) throws IOException {
    json.writeStartObject();
    json.writeStringField("run_id", runId());
    json.writeNumberField("records", verdict().records());
    json.writeStringField(Awp.HEAD, verdict().head());
    json.writeStringField(Awp.VERDICT, verdict().kind().word());
    json.writeEndObject();
  }

  private void pass(Entry entry, Reader reader) {
    long last = verdict().records() - 1;
    if (entry.trusted() && entry.seq() <= last) {
      try {
        reader.accept(entry);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      if (entry.seq() == last) {
        headReadAgain = entry.hash();
      }
    }
  }
}
