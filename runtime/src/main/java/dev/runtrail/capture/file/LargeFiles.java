package dev.runtrail.capture.file;

import dev.runtrail.capture.file.ResumedHash.Mark;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Remembers the latest pass over each large file. The file's identity only says which marks are
 * worth a try: every byte is still read and compared.
 */
final class LargeFiles {
  static final int SMALLEST = 2 * Pieces.PIECE;

  /** Enough for 256 MiB of files, in about a megabyte. Each file counts as one more. */
  private static final int MOST_MARKS = 4096;

  private final Map<Object, List<Mark>> byFileKey =
      new LinkedHashMap<>(16, 0.75f, /* accessOrder= */ true);
  private int held;
  private @Nullable PieceSums sums;

  /** Most files are hashed once, so marks are only taken from the second time on. */
  ResumedHash begin(Object fileKey, int size) {
    List<Mark> earlier = size < SMALLEST ? null : marksOf(fileKey);
    return earlier == null ? new ResumedHash(null, List.of()) : new ResumedHash(sums(), earlier);
  }

  void remember(Object fileKey, int size, ResumedHash pass) {
    if (size >= SMALLEST) {
      put(fileKey, pass.marks);
    }
  }

  private synchronized @Nullable List<Mark> marksOf(Object fileKey) {
    return byFileKey.get(fileKey);
  }

  private synchronized void put(Object fileKey, List<Mark> marks) {
    List<Mark> replaced = byFileKey.put(fileKey, marks);
    held += marks.size() - (replaced == null ? -1 : replaced.size());
    for (Iterator<List<Mark>> oldest = byFileKey.values().iterator(); held > MOST_MARKS; ) {
      held -= oldest.next().size() + 1;
      oldest.remove();
    }
  }

  private synchronized @Nullable PieceSums sums() {
    if (sums == null) {
      sums = PieceSums.withNewKey();
    }
    return sums;
  }
}
