package dev.runtrail.capture.file;

import dev.runtrail.capture.Binary;
import dev.runtrail.capture.bundle.Draft;
import dev.runtrail.log.Hasher;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What one pass over a file takes from it. */
final class Measure implements Pieces.Reader {
  final ResumedHash plain;
  final @Nullable Hasher keyed;

  private final byte @Nullable [] text;
  private final boolean countsLines;
  private final @Nullable Draft copy;
  private boolean isText = true;
  private int length;
  private long newlines;
  private boolean endsInLine;

  /** {@code text} is filled with the content, if given. */
  Measure(
      ResumedHash plain,
      @Nullable Hasher keyed,
      byte @Nullable [] text,
      boolean countsLines,
      @Nullable Draft copy) {
    this.plain = plain;
    this.copy = copy;
    this.keyed = keyed;
    this.text = text;
    this.countsLines = countsLines;
  }

  @Override
  public boolean accept(byte[] piece, int count) {
    plain.update(piece, count);
    if (copy != null) {
      copy.accept(piece, 0, count);
    }
    if (keyed != null) {
      keyed.update(piece, 0, count);
    }
    if (text != null || countsLines) {
      isText = isText && !Binary.isMarked(piece, count, length);
    }
    if (isText && text != null) {
      System.arraycopy(piece, 0, text, length, count);
    } else if (isText && countsLines) {
      newlines += Lines.newlines(piece, 0, count);
      endsInLine = piece[count - 1] != '\n';
    }
    length += count;
    return true;
  }

  boolean takesOnlyThePlainHash() {
    return keyed == null && text == null && !countsLines && copy == null;
  }

  int bytes() {
    return length;
  }

  @Nullable Long lines() {
    return isText && countsLines ? newlines + (endsInLine ? 1 : 0) : null;
  }

  byte @Nullable [] text() {
    return !isText || text == null
        ? null
        : length < text.length ? Arrays.copyOf(text, length) : text;
  }
}
