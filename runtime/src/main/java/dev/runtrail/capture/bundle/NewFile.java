package dev.runtrail.capture.bundle;

import dev.runtrail.capture.file.Posix;
import dev.runtrail.log.ArrayOutput;
import dev.runtrail.log.Hasher;
import java.io.ByteArrayOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;

/** Takes redacted bytes, and gives them their name only once they are all there. */
final class NewFile extends ArrayOutput {
  private static final int BUFFERED = 64 << 10;

  private final RawFiles files;
  private final Path draft;
  private final Hasher hasher = Hasher.plain();
  private final ByteArrayOutputStream buffer = new ByteArrayOutputStream();
  private int descriptor = -1;

  NewFile(RawFiles files, Path draft) {
    this.files = files;
    this.draft = draft;
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    hasher.update(bytes, offset, length);
    if (buffer.size() + length <= BUFFERED) {
      buffer.write(bytes, offset, length);
    } else {
      drain().write(bytes, offset, length);
    }
  }

  /** Returns the name. A small payload that is there already costs no write. */
  String commit() throws IOException {
    String name = hasher.finish();
    Path file = draft.resolveSibling(name);
    if (Posix.status(file) == null) {
      drain();
      files.rename(draft, file);
      release();
    }
    discard();
    return name;
  }

  void discard() {
    if (descriptor >= 0) {
      release();
      files.deleteIfThere(draft);
    }
  }

  private OutputStream drain() throws IOException {
    if (descriptor < 0) {
      descriptor = files.create(draft);
    }
    OutputStream out = new FileOutputStream(Posix.alias(descriptor));
    buffer.writeTo(out);
    buffer.reset();
    return out;
  }

  private void release() {
    Posix.close(descriptor);
    descriptor = -1;
  }
}
