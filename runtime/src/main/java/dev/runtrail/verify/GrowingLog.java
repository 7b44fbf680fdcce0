package dev.runtrail.verify;

import dev.runtrail.verify.Verdict.Kind;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads a log while it is written. New lines are linked as they come, but every verdict is {@link
 * Verifier}'s on the whole file, which must also still hold what was handed over.
 */
public final class GrowingLog {
  /** The longest line, and its end. */
  private static final int CHUNK = Window.LONGEST + 2;

  private final Path file;
  private final Consumer<Entry> reader;
  private final Links links;
  private final PlainParser plain = new PlainParser();
  private long offset;
  private long seenSize;

  /** At a line that does not link, or is not laid out as it was written. */
  private boolean isStuck;

  private long delivered;
  private String lastDelivered = "";
  private boolean isRewritten;

  /** The reader gets each verified record once, in order. */
  public GrowingLog(Path file, Consumer<Entry> reader) {
    this.file = file;
    this.reader = reader;
    this.links = new Links(file);
  }

  /** What {@link #advance} found. */
  public enum Step {
    IDLE,
    GREW,
    /** The log was sealed, or something is amiss: {@link #verify} says which. */
    NEEDS_VERDICT
  }

  /** Hands over the next whole lines, without waiting for any. */
  public Step advance() throws IOException {
    byte[] chunk;
    try (SeekableByteChannel channel = Files.newByteChannel(file)) {
      long size = channel.size();
      long before = seenSize;
      if (size <= before || isStuck) {
        seenSize = size;
        isStuck |= size < offset;
        return size < before ? Step.NEEDS_VERDICT : size > before ? Step.GREW : Step.IDLE;
      }
      chunk = Channels.newInputStream(channel.position(offset)).readNBytes(CHUNK);
    } catch (NoSuchFileException e) {
      return Step.NEEDS_VERDICT;
    }
    seenSize = offset + chunk.length;
    int used = link(chunk);
    offset += used;
    isStuck |= used == 0 && chunk.length == CHUNK;
    return isStuck || isRewritten || links.atEnd().kind() == Kind.INTACT
        ? Step.NEEDS_VERDICT
        : Step.GREW;
  }

  /** Reads the whole file again. After an incomplete verdict, it may still be followed. */
  public Verdict verify() throws IOException {
    Verdict verdict;
    try {
      verdict = Verifier.read(file, this::deliver);
    } catch (NoSuchFileException | NotALogException e) {
      if (delivered == 0) {
        throw e;
      }
      return changed(0, e instanceof NoSuchFileException ? "deleted" : "replaced");
    }
    if (verdict.kind() != Kind.BROKEN && verdict.records() < delivered) {
      return changed(verdict.records(), "cut short or replaced");
    }
    return isRewritten ? changed(delivered - 1, "rewritten, there or earlier,") : verdict;
  }

  /** Returns how many bytes it used. Only the last record goes without one to vouch for it. */
  private int link(byte[] chunk) {
    Line.Parsed held = null;
    int from = 0;
    for (int at = 0; at < chunk.length; at++) {
      if (chunk[at] == '\n') {
        Line line = plain.orInFull(Arrays.copyOfRange(chunk, from, at));
        if (!(line instanceof Line.Parsed record && belongs(record))) {
          isStuck = true;
          return from;
        }
        deliver(held);
        held = record;
        from = at + 1;
      }
    }
    deliver(held);
    return from;
  }

  private boolean belongs(Line.Parsed record) {
    try {
      return links.add(record) == null;
    } catch (NotALogException e) {
      return false;
    }
  }

  private void deliver(Line.@Nullable Parsed record) {
    if (record != null) {
      deliver(record.entry(true));
    }
  }

  /** A record's link covers all before it, so the last one stands for what was handed over. */
  private void deliver(Entry entry) {
    if (!entry.trusted() || isRewritten) {
      return;
    } else if (entry.seq() == delivered - 1) {
      isRewritten = !entry.hash().equals(lastDelivered);
    } else if (entry.seq() == delivered) {
      delivered++;
      lastDelivered = entry.hash();
      reader.accept(entry);
    }
  }

  private static Verdict changed(long seq, String how) {
    return new Verdict(Kind.BROKEN, seq, null, "the log was " + how + " while it was followed");
  }
}
