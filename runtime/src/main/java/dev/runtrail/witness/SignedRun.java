package dev.runtrail.witness;

import dev.runtrail.log.LogFile;
import dev.runtrail.verify.Verdict;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** A connected run in an {@link Archive}. */
final class SignedRun implements Keeper.Custody {
  /** Leaves a second of the promised five for a slow disk. */
  private static final long PERIOD_SECONDS = 4;

  private static final int NOTES_WINDOW = 4096;

  private final Archive archive;
  private final String runId;
  private final FileChannel log;
  private final FileChannel notes;
  private final Copy copy;
  private final Future<?> schedule;
  private final AtomicReference<byte @Nullable []> unsent = new AtomicReference<>();
  private long signedBytes;
  private boolean over;

  private SignedRun(Archive archive, String runId, FileChannel log, FileChannel notes)
      throws IOException {
    this.archive = archive;
    this.runId = runId;
    this.log = log;
    this.notes = notes;
    this.copy = new Copy(runId, log);
    Appends.trimAfterLastLine(notes, NOTES_WINDOW, Note.SIGNATURE_MARK);
    archive.requireRoom(log.size() + notes.size());
    sign(); // A client that resumes may have missed the last checkpoint.
    schedule =
        archive.timer.scheduleAtFixedRate(
            this::signOnTime, PERIOD_SECONDS, PERIOD_SECONDS, TimeUnit.SECONDS);
  }

  static SignedRun open(Archive archive, String runId) throws IOException {
    FileChannel log = Appends.open(archive.dir.resolve(LogFile.name(runId)));
    FileChannel notes = null;
    try {
      notes = Appends.open(archive.dir.resolve(LogFile.checkpointsName(runId)));
      return new SignedRun(archive, runId, log, notes);
    } catch (Throwable failure) {
      try (log;
          FileChannel opened = notes) {
        throw failure;
      }
    }
  }

  @Override
  public void append(byte[] lines, int length) throws IOException {
    long before = storedBytes();
    archive.requireRoom(before + length);
    copy.append(lines, length);
    if (copy.stored().isSealed()) {
      sign();
    } else if (before == 0) {
      // So that even a short run that is killed has one; no launch need wait for it.
      archive.timer.execute(this::signOnTime);
    }
  }

  @Override
  public long storedBytes() {
    return copy.stored().bytes();
  }

  @Override
  public byte @Nullable [] takeNote() {
    return unsent.getAndSet(null);
  }

  @Override
  public synchronized void close() throws IOException {
    schedule.cancel(false);
    try (log;
        notes) {
      sign();
    } finally {
      over = true;
      archive.release(runId);
    }
  }

  private void signOnTime() {
    try {
      sign();
    } catch (IOException | OutOfMemoryError e) {
      archive.notices.accept("cannot sign for " + runId + ": " + e.getMessage());
    }
  }

  /** Signs only what is on the disk, so that no crash leaves a checkpoint ahead of its copy. */
  private synchronized void sign() throws IOException {
    Copy.Stored stored = copy.stored();
    Verdict verdict = stored.verdict();
    String head = verdict.head();
    if (over || head == null) {
      return;
    }
    if (stored.bytes() != signedBytes) {
      log.force(false);
    }
    Instant now = Instant.now().truncatedTo(ChronoUnit.MILLIS);
    byte[] note = archive.key.sign(new Checkpoint(runId, verdict.records(), head, now).text());
    Appends.whole(notes, ByteBuffer.wrap(note));
    if (stored.bytes() != signedBytes) {
      notes.force(false);
    }
    signedBytes = stored.bytes();
    unsent.set(note);
    over = stored.isSealed();
  }
}
