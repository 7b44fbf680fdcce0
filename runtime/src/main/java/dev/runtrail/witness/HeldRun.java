package dev.runtrail.witness;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.runtrail.log.PrivateFiles;
import dev.runtrail.log.Sha256;
import dev.runtrail.verify.Verdict;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * What {@code runtrail run} received of one log. The copy is a file with no name, which the same
 * user can still reach through {@code /proc}, so all is judged by a digest that stays in memory.
 */
public final class HeldRun implements Keeper.Custody {
  private final FileChannel file;
  private final Copy copy;
  private final MessageDigest received = Sha256.newDigest();
  private byte @Nullable [] digest;
  private volatile boolean connected = true;
  private boolean outlivesCommand;

  HeldRun(String runId, FileChannel file) throws IOException {
    this.file = file;
    this.copy = new Copy(runId, file);
  }

  @Override
  public void append(byte[] lines, int length) throws IOException {
    long before = storedBytes();
    try {
      copy.append(lines, length);
    } finally {
      received.update(lines, 0, (int) (storedBytes() - before));
    }
  }

  @Override
  public long storedBytes() {
    return copy.stored().bytes();
  }

  @Override
  public byte @Nullable [] takeNote() {
    return null;
  }

  @Override
  public void close() {
    connected = false;
  }

  /** Of the records that were received. */
  public Verdict verdict() {
    return copy.stored().verdict();
  }

  /** Whether the JVM was still writing its log when the command ended. */
  public boolean outlivesCommand() {
    return outlivesCommand;
  }

  /** Whether the log begins with all that was received, and holds nothing after a seal. */
  public boolean matches(Path log) {
    if (!Files.isRegularFile(log, NOFOLLOW_LINKS)) {
      return false;
    }
    try (InputStream in = Files.newInputStream(log)) {
      return transfer(in, OutputStream.nullOutputStream())
          && !(copy.stored().isSealed() && in.read() >= 0);
    } catch (IOException madeUnreadable) {
      return false;
    }
  }

  /** Writes what was received to a new file. */
  public void saveAs(Path path) throws IOException {
    try (FileOutputStream out = PrivateFiles.create(path)) {
      if (!transfer(Channels.newInputStream(file.position(0)), out)) {
        Files.delete(path);
        throw new IOException("run's own copy was changed too");
      }
      out.getFD().sync();
    }
  }

  void commandEnded() {
    outlivesCommand = connected && !copy.stored().isSealed();
  }

  /** Copies as many bytes as were received, and says whether they are the same. */
  private boolean transfer(InputStream in, OutputStream out) throws IOException {
    digest = digest == null ? received.digest() : digest;
    DigestOutputStream hashing = new DigestOutputStream(out, Sha256.newDigest());
    byte[] buffer = new byte[1 << 16];
    long left = storedBytes();
    for (int read; (read = in.readNBytes(buffer, 0, (int) Math.min(left, buffer.length))) > 0; ) {
      hashing.write(buffer, 0, read);
      left -= read;
    }
    return Arrays.equals(digest, hashing.getMessageDigest().digest());
  }
}
