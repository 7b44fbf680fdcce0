package dev.runtrail.capture.carry;

import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One file, on its way in. Where there is room, the reading thread only copies it. */
public final class Learning {
  private static final int SEARCHED_FOR_SECRETS = 1 << 20;

  /** A restricted file up to this size may be a list of keys, whatever it is called. */
  private static final int LARGEST_LIST_OF_KEYS = 4 << 10;

  private final Contents contents;
  private final Version version;
  private final boolean holdsSecrets;
  private final Prints prints;
  private final @Nullable ByteArrayOutputStream start;

  /** The pieces that wait for their fingerprints; null if those are taken at once. */
  private final @Nullable List<byte[]> copies;

  private long copied;

  Learning(Contents contents, Version version, boolean isRestricted, boolean hasRoom) {
    long size = version.size();
    this.contents = contents;
    this.version = version;
    this.holdsSecrets = version.isWatched() || (isRestricted && size <= LARGEST_LIST_OF_KEYS);
    this.prints = new Prints(size, isRestricted);
    this.start = holdsSecrets || size < ShortTexts.SMALL_FILE ? new ByteArrayOutputStream() : null;
    this.copies = hasRoom && !isRestricted && !holdsSecrets ? new ArrayList<>() : null;
  }

  /** Returns whether the next piece is wanted. */
  public boolean accept(byte[] piece, int length) {
    if (copies == null) {
      return take(piece, length);
    }
    copies.add(Arrays.copyOf(piece, length));
    copied += length;
    return copied < version.size() && (copies.size() > 1 || Prints.isText(piece, length));
  }

  /** Secrets go in at once: the next hash of a short file depends on them. */
  public void finish() {
    if (holdsSecrets) {
      addShortTexts();
    }
    contents.enqueue(version, copied + prints.bytes(), this::complete);
  }

  private void complete() {
    for (byte[] copy : copies == null ? List.<byte[]>of() : copies) {
      take(copy, copy.length);
    }
    if (!holdsSecrets) {
      addShortTexts();
    }
    contents.files.add(version, prints);
  }

  private boolean take(byte[] piece, int length) {
    if (start != null && start.size() < SEARCHED_FOR_SECRETS) {
      start.write(piece, 0, length);
    }
    return prints.accept(piece, length);
  }

  private void addShortTexts() {
    if (start != null) {
      contents.shortTexts.addFrom(version, start.toByteArray(), holdsSecrets);
      start.reset();
    }
  }
}
