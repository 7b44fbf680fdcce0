package dev.runtrail.capture.file;

import dev.runtrail.capture.GapReason;
import dev.runtrail.capture.Recorder;
import dev.runtrail.capture.bundle.Draft;
import dev.runtrail.log.Hasher;
import java.io.IOException;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Makes the snapshot of a regular file that is open, in as few passes as it can. */
final class Examiner {
  private static final long LARGEST_TEXT = 4 << 20;
  private static final long LARGEST_GUESSABLE = 2 << 10;

  /** The text that we may hold in the host's heap for the sake of line counts. */
  final AtomicLong textAllowance = new AtomicLong(Runtime.getRuntime().maxMemory() / 16);

  private final Recorder recorder;
  private final Secrets secrets;
  private final Recognition recognition;
  private final @Nullable KeptFiles kept;
  private final LargeFiles largeFiles = new LargeFiles();
  private final SettledFiles settledFiles;

  Examiner(
      Recorder recorder,
      Secrets secrets,
      Recognition recognition,
      Descriptors descriptors,
      @Nullable KeptFiles kept) {
    this.recorder = recorder;
    this.secrets = secrets;
    this.recognition = recognition;
    this.settledFiles = new SettledFiles(descriptors);
    this.kept = kept;
  }

  Snapshot examine(
      Place place, Pieces pieces, BasicFileAttributes status, Detail detail, Keeping keeping)
      throws IOException {
    int size = pieces.size;
    if (kept != null && place.secret()) {
      kept.learnSecrets(pieces);
    }
    KeptFiles keeper =
        kept != null && kept.wants(place, keeping, detail == Detail.FINGERPRINTS) ? kept : null;
    Draft small = keeper == null ? null : keeper.draftIfSmall(place, size);
    Measure measure =
        new Measure(
            largeFiles.begin(status.fileKey(), size),
            place.secret() ? recorder.key().newHasher() : null,
            detail == Detail.TEXT && mayKeep(size) ? new byte[size] : null,
            detail == Detail.LINE_COUNT && size <= LARGEST_TEXT,
            small);
    Hashed hashed =
        size >= LargeFiles.SMALLEST && measure.takesOnlyThePlainHash()
            ? settledFiles.hash(pieces, () -> pass(pieces, status, measure))
            : pass(pieces, status, measure);
    String hash = loggable(hashed, measure.keyed == null ? keyedIfTelling(pieces) : measure.keyed);
    if (recognition.wants(place, detail)) {
      recognition.learn(place, pieces, status, hash);
    }
    Kept content = keeper == null ? null : keeper.keep(place, keeping, pieces, hashed, small);
    long bytes = hashed.bytes();
    return new Snapshot(
        status.fileKey(), hash, bytes, null, measure.lines(), measure.text(), content);
  }

  private Hashed pass(Pieces pieces, BasicFileAttributes status, Measure measure)
      throws IOException {
    pieces.read(measure);
    largeFiles.remember(status.fileKey(), pieces.size, measure.plain);
    return new Hashed(measure.plain.finish(), measure.bytes());
  }

  /** The plain hash of a short file would confirm a guess at a secret that was copied into it. */
  private @Nullable Hasher keyedIfTelling(Pieces pieces) throws IOException {
    if (pieces.size > LARGEST_GUESSABLE || !recorder.contents().knowsSecrets()) {
      return null;
    }
    byte[] text = pieces.start(pieces.size);
    return recorder.contents().holdsSecret(text) ? recorder.key().newHasher().update(text) : null;
  }

  private String loggable(Hashed hashed, @Nullable Hasher keyed) {
    if (keyed == null) {
      return secrets.loggable(hashed.plain());
    }
    String hash = keyed.finish();
    if (hashed.bytes() > 0) {
      secrets.hashed(hashed.plain(), hash);
    }
    return hash;
  }

  private boolean mayKeep(int size) {
    if (size <= LARGEST_TEXT && size > textAllowance.get()) {
      recorder.gap(GapReason.LIMIT_REACHED, "line counts need more than a sixteenth of the heap");
      return false;
    }
    return size <= LARGEST_TEXT;
  }
}
