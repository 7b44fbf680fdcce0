package dev.runtrail.witness;

import dev.runtrail.verify.GrowingChain;
import dev.runtrail.verify.Verdict;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.Arrays;

/** A run's log as it was received. Only a line that continues the chain gets in. */
final class Copy {
  /** What the file holds, which after a failed write is less than the chain has seen. */
  record Stored(long bytes, Verdict verdict) {
    boolean isSealed() {
      return verdict.kind() == Verdict.Kind.INTACT;
    }
  }

  private final FileChannel file;
  private final GrowingChain chain;
  private volatile Stored stored;

  /** Goes on from the file's last whole line, in a time that does not grow with the file. */
  Copy(String runId, FileChannel file) throws IOException {
    this.file = file;
    this.chain = new GrowingChain(runId);
    byte[] tail = Appends.trimAfterLastLine(file, 2 * (GrowingChain.LONGEST_LINE + 1), "");
    if (tail.length > 0) {
      int start = Appends.lineStart(tail, tail.length - 1);
      if (!chain.resumeAfter(Arrays.copyOfRange(tail, start, tail.length - 1))) {
        throw new IOException("the copy of this run is damaged");
      }
    }
    stored = new Stored(file.size(), chain.verdict());
  }

  Stored stored() {
    return stored;
  }

  /** Keeps the lines up to the first that does not belong. */
  void append(byte[] lines, int length) throws IOException {
    String problem = null;
    int good = 0;
    for (int at = 0; at < length && problem == null; at++) {
      if (lines[at] == '\n') {
        problem = chain.add(Arrays.copyOfRange(lines, good, at));
        good = problem == null ? at + 1 : good;
      }
    }
    Appends.whole(file, ByteBuffer.wrap(lines, 0, good));
    stored = new Stored(stored.bytes + good, chain.verdict());
    if (problem != null) {
      throw new IOException("the line for seq " + stored.verdict.records() + " " + problem);
    }
  }
}
