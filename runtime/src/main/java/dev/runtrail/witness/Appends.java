package dev.runtrail.witness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Files that only grow, and that lose nothing but the remains of a write that failed. */
final class Appends {
  private Appends() {}

  static FileChannel open(Path path, OpenOption... more) throws IOException {
    Set<OpenOption> options = new HashSet<>(List.of(more));
    options.addAll(
        List.of(StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE));
    return FileChannel.open(
        path,
        options,
        PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
  }

  static void whole(FileChannel file, ByteBuffer bytes) throws IOException {
    long size = file.size();
    try {
      for (long at = size; bytes.hasRemaining(); ) {
        at += file.write(bytes, at);
      }
    } catch (IOException e) {
      file.truncate(size);
      throw e;
    }
  }

  /**
   * Drops what a crash left after the last whole line that has this prefix.
   *
   * @return what is left of the file's last {@code window} bytes
   */
  static byte[] trimAfterLastLine(FileChannel file, int window, String prefix) throws IOException {
    long from = Math.max(file.size() - window, 0);
    byte[] tail = Channels.newInputStream(file.position(from)).readNBytes(window);
    int end = lineStart(tail, tail.length);
    while (end > 0) {
      int start = lineStart(tail, end - 1);
      if (new String(tail, start, end - start, UTF_8).startsWith(prefix)) {
        break;
      }
      end = start;
    }
    if (end == 0 && from > 0) {
      throw new IOException("the files of this run are damaged");
    }
    file.truncate(from + end);
    return Arrays.copyOf(tail, end);
  }

  /** The place after the last newline before {@code end}, or 0. */
  static int lineStart(byte[] bytes, int end) {
    int start = end;
    while (start > 0 && bytes[start - 1] != '\n') {
      start--;
    }
    return start;
  }
}
