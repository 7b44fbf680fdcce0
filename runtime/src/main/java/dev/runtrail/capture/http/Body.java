package dev.runtrail.capture.http;

import dev.runtrail.capture.GapReason;
import dev.runtrail.capture.Recorder;
import dev.runtrail.log.Hasher;
import dev.runtrail.log.Payloads;
import dev.runtrail.provider.ByteSink;
import java.nio.ByteBuffer;
import java.util.Locale;
import java.util.zip.DataFormatException;
import org.jspecify.annotations.Nullable;

/** Decompresses, hashes and scans one body as it passes. Memory does not grow with it. */
final class Body {
  /** Both are null for a body that could not be decompressed. */
  record Digest(@Nullable String hash, @Nullable Long bytes) {
    static final Digest NONE = new Digest(null, null);
  }

  private static final int COPY_BYTES = 16 << 10;

  private final Recorder recorder;
  private final Hasher hasher;
  private final String encoding;
  private final @Nullable Deferred deferred;
  private final ByteSink reader;
  private final @Nullable KeptMessage kept;
  private @Nullable Decompressor decompressor;
  private boolean undecodable;
  private byte[] copy = {};
  private @Nullable Digest digest;

  /** Where it {@code mayLag}, the scanner is only up to date after {@link #catchUp}. */
  Body(
      Recorder recorder,
      Headers headers,
      @Nullable ByteSink scanner,
      @Nullable KeptMessage kept,
      boolean mayLag) {
    this.kept = kept;
    String declared = headers.value("Content-Encoding");
    this.recorder = recorder;
    this.hasher = recorder.key().newHasher();
    this.encoding = declared == null ? "" : declared.strip().toLowerCase(Locale.ROOT);
    ByteSink hashing = (bytes, from, to) -> hasher.update(bytes, from, to - from);
    ByteSink reading = scanner == null ? hashing : hashing.and(scanner);
    this.deferred = mayLag ? new Deferred(recorder, reading) : null;
    this.reader = deferred == null ? reading : deferred;
  }

  /** Works on a copy, since the buffer may be read-only or direct, and its array is the host's. */
  void accept(ByteBuffer piece) {
    for (int at = piece.position(); at < piece.limit() && !undecodable && digest == null; ) {
      int length = Math.min(COPY_BYTES, piece.limit() - at);
      if (copy.length < length) {
        copy = new byte[length];
      }
      piece.get(at, copy, 0, length);
      at += length;
      switch (encoding) {
        case "", "identity" -> decoded(copy, 0, length);
        case "gzip", "x-gzip", "deflate" -> decompress(copy, 0, length);
        default -> giveUp("an HTTP body in an encoding other than gzip or deflate was not read");
      }
    }
  }

  void catchUp() {
    undecodable |= deferred != null && !deferred.catchUp();
  }

  Digest finish() {
    if (digest == null) {
      catchUp();
      if (decompressor != null) {
        decompressor.close();
      }
      digest = undecodable ? Digest.NONE : new Digest(hasher.finish(), hasher.bytes());
    }
    return digest;
  }

  /** Ends the body, and stores it with its head if the run is a bundle. */
  Payloads addTo(Payloads payloads) {
    return kept == null ? payloads : kept.addTo(payloads, finish());
  }

  /** For a request that is reported again from its start. */
  void discard() {
    if (kept != null) {
      kept.body.discard();
    }
  }

  private void decompress(byte[] bytes, int from, int to) {
    if (decompressor == null) {
      decompressor = new Decompressor(encoding.endsWith("gzip"), this::decoded);
    }
    try {
      decompressor.accept(bytes, from, to);
    } catch (DataFormatException e) {
      undecodable = true;
    } catch (Decompressor.BombException e) {
      giveUp("an HTTP body that inflates too far was not read to its end");
    }
  }

  private void decoded(byte[] bytes, int from, int to) {
    reader.accept(bytes, from, to);
    if (kept != null) {
      kept.body.accept(bytes, from, to);
    }
  }

  void giveUp(String why) {
    undecodable = true;
    recorder.gap(GapReason.LIMIT_REACHED, why);
  }
}
