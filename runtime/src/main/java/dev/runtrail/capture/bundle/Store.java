package dev.runtrail.capture.bundle;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.runtrail.capture.GapReason;
import dev.runtrail.capture.Recorder;
import dev.runtrail.capture.redact.Redactor;
import dev.runtrail.capture.redact.Redactor.Kind;
import dev.runtrail.log.Recent;
import dev.runtrail.log.Sha256;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A run's replay bundle, as capture sees it. Each method that stores returns the payload's name
 * once it is whole on disk, or null after a gap that says why there is none.
 */
public final class Store {
  private static final int MOST_REMEMBERED = 16_384;

  private final Recorder recorder;
  private final Redactor redactor;
  private final Folder folder;
  private final LateRedaction late;

  /** By kind and plain hash of the real bytes. These hashes never leave memory. */
  private final Map<String, String> recent =
      Collections.synchronizedMap(new Recent<>(MOST_REMEMBERED));

  private volatile @Nullable IOException failure;

  public Store(Recorder recorder, Redactor redactor, Path path) throws IOException {
    this.recorder = recorder;
    this.redactor = redactor;
    this.folder = new Folder(path);
    this.late = new LateRedaction(this, recorder, redactor, folder);
  }

  public Redactor redactor() {
    return redactor;
  }

  public Draft draft(Kind kind) {
    return new Draft(this, kind);
  }

  public @Nullable String text(Kind kind, String text) {
    byte[] bytes = text.getBytes(UTF_8);
    Draft draft = draft(kind);
    draft.accept(bytes, 0, bytes.length);
    return draft.finish();
  }

  /** Takes what {@code CanonicalJson.value} does. */
  public @Nullable String json(Object value) {
    return text(Kind.OTHER, Json.of(value));
  }

  public boolean holdsSecret(String text) {
    return !Arrays.equals(redacted(text.getBytes(UTF_8)), text.getBytes(UTF_8));
  }

  /** As they would be stored in a payload of their own. */
  public byte[] redacted(byte[] real) {
    return Writing.redact(redactor, Kind.OTHER, real);
  }

  /** The name under which content with that plain hash was stored lately. */
  public @Nullable String find(Kind kind, String realHash) {
    return recent.get(kind.name() + realHash);
  }

  public void remember(Kind kind, String realHash, String name) {
    recent.put(kind.name() + realHash, name);
  }

  /** Stores payloads again as one. */
  public @Nullable String join(List<String> names) {
    Writing joined = begin(Kind.OTHER);
    try {
      late.copy(names, joined.in);
      return joined.commit();
    } catch (IOException e) {
      joined.discard();
      failed(e);
      return null;
    }
  }

  /** The words must hold nothing of the host's data. */
  public void leftOut(String what) {
    recorder.gap(GapReason.LIMIT_REACHED, "the bundle lacks " + what);
  }

  /** Throws from a failed write on, until the folder takes writes again. */
  public void requireWritable() throws IOException {
    IOException cause = failure;
    if (cause != null) {
      throw new IOException("Runtrail cannot write its bundle " + folder.path, cause);
    }
  }

  public void everySecond() {
    if (folder.isGone()) {
      if (failure == null) {
        failed(new IOException("it was deleted or replaced"));
      }
      return;
    } else if (failure != null && takesWrites()) {
      failure = null;
    }
    late.step();
  }

  /** To be called when no more records are to come. */
  public void end() {
    late.finish();
  }

  /** To be called after the seal. */
  public void deleteDrafts() {
    folder.deleteDrafts();
  }

  /** There was no run after all. */
  public void discard() throws IOException {
    for (String name : folder.payloads()) {
      folder.delete(name);
    }
    Files.delete(folder.path);
  }

  Writing begin(Kind kind) {
    return new Writing(folder, redactor, late, kind);
  }

  String put(Kind kind, byte[] real) throws IOException {
    String realHash = Sha256.of(real);
    String name = find(kind, realHash);
    if (name == null) {
      name = Writing.whole(folder, redactor, late, kind, real);
      remember(kind, realHash, name);
    }
    return name;
  }

  void failed(Throwable cause) {
    if (cause instanceof IOException trouble) {
      failure = trouble;
      Throwable root = trouble.getCause() == null ? trouble : trouble.getCause();
      recorder.warnOnce("cannot write the bundle " + folder.path + ": " + root.getMessage());
      recorder.gap(GapReason.RECORDS_LOST, "a payload could not be written");
    } else {
      recorder.failed("storing a payload", cause);
    }
  }

  private boolean takesWrites() {
    NewFile probe = folder.newFile();
    try {
      probe.write(new byte[2 * Draft.HELD]);
      return true;
    } catch (IOException e) {
      return false;
    } finally {
      probe.discard();
    }
  }
}
