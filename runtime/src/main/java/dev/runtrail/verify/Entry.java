package dev.runtrail.verify;

import dev.runtrail.log.Event;
import dev.runtrail.log.Field;
import dev.runtrail.log.Fields;
import dev.runtrail.log.Payloads;
import dev.runtrail.log.Timestamps;
import java.time.DateTimeException;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** One record of a log. */
public final class Entry {
  private final Fields fields;
  private final byte[] text;
  private final String hash;
  private final boolean trusted;
  private @Nullable Event event;

  public Entry(Fields fields, byte[] text, String hash, boolean trusted) {
    this.fields = fields;
    this.text = text;
    this.hash = hash;
    this.trusted = trusted;
  }

  public Fields fields() {
    return fields;
  }

  /** Its canonical JSON in UTF-8, which is the line as Runtrail wrote it. */
  public byte[] text() {
    return text;
  }

  /** The SHA-256 of its text. */
  public String hash() {
    return hash;
  }

  /**
   * False from the record before a break on: a link that fails may mean that the record it points
   * to was edited.
   */
  public boolean trusted() {
    return trusted;
  }

  /** The record's place in the chain, or -1 if an untrusted record names none. */
  public long seq() {
    Long seq = fields.number(Field.SEQ);
    return seq == null ? -1 : seq;
  }

  /** Null if the record has no {@code ts} that is a time. */
  public @Nullable Instant time() {
    try {
      return Instant.ofEpochMilli(Timestamps.parse(fields.textOrEmpty(Field.TS)).toEpochMilli());
    } catch (DateTimeException | ArithmeticException e) {
      return null;
    }
  }

  public Payloads payloads() {
    return Payloads.from(fields);
  }

  /** Null for the seal and for types that this release does not know. */
  public @Nullable Event event() {
    if (event == null) {
      event = Event.from(fields);
    }
    return event;
  }
}
