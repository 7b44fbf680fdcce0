package dev.runtrail.log;

import java.io.IOException;
import java.io.OutputStream;
import java.security.MessageDigest;

/** Links events into lines, each handed to the stream in one write. Not thread-safe. */
public final class Chain {
  /** The type of the last record, which covers the tail. */
  public static final String SEAL = "seal";

  private final OutputStream out;
  private final MessageDigest digest = Sha256.newDigest();
  private final CanonicalJson line = new CanonicalJson();
  private final long startNanos = System.nanoTime();

  private long seq;
  private String prevHash;
  private String lastTs = "";
  private long formattedMillis = -1;
  private String formatted = "";

  public Chain(String runId, OutputStream out) {
    this.out = out;
    this.prevHash = Sha256.of(runId);
  }

  /** Adds the chain's own fields, writes the record and returns its {@code seq}. */
  public long append(Fields fields) throws IOException {
    long now = System.currentTimeMillis();
    if (now != formattedMillis) {
      formatted = Timestamps.format(now);
      formattedMillis = now;
    }
    fields.put(Field.MONO_US, (System.nanoTime() - startNanos) / 1000);
    return link(fields, formatted);
  }

  /** Every field of the seal follows from the record before it, so no edit of it can hide. */
  public void seal() throws IOException {
    link(Fields.ofType(SEAL), lastTs);
  }

  private long link(Fields fields, String ts) throws IOException {
    fields.put(Field.SEQ, seq);
    fields.put(Field.TS, ts);
    fields.put(Field.PREV_HASH, prevHash);
    line.reset();
    fields.writeTo(line);
    digest.reset();
    digest.update(line.array(), 0, line.length());
    String hash = Sha256.hex(digest.digest());
    line.punctuation('\n');
    out.write(line.array(), 0, line.length());
    // No call follows the write, so not even a stack overflow leaves the chain behind its file.
    prevHash = hash;
    lastTs = ts;
    return seq++;
  }
}
