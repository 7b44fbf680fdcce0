package dev.runtrail.verify;

import dev.runtrail.log.ArrayInput;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes a second look at a file that is no run's log: it may be an AWP log or a dataset. */
final class OtherFormats {
  private OtherFormats() {}

  /** A pipe can be read only once, so its start is kept. */
  private static final class Opening extends ArrayInput {
    /** More than the two records that it takes to refuse a file, even in UTF-16. */
    private static final int MOST = 5 * Window.LONGEST;

    /** One array that doubled would need more of a small heap than the longest record does. */
    private static final int PIECE = 1 << 15;

    private final List<byte[]> pieces = new ArrayList<>();
    private final ByteArrayOutputStream latest = new ByteArrayOutputStream();
    private final InputStream in;
    private int kept;
    private boolean isWhole = true;

    Opening(InputStream in) {
      this.in = in;
    }

    @Override
    public int read(byte[] into, int offset, int most) throws IOException {
      int length = in.read(into, offset, most);
      isWhole &= kept < MOST;
      if (isWhole && length > 0) {
        if (latest.size() >= PIECE) {
          pieces.add(latest.toByteArray());
          latest.reset();
        }
        latest.write(into, offset, length);
        kept += length;
      }
      return length;
    }

    InputStream again() {
      Stream<byte[]> all = Stream.concat(pieces.stream(), Stream.of(latest.toByteArray()));
      return new SequenceInputStream(
          Collections.enumeration(all.map(ByteArrayInputStream::new).toList()));
    }
  }

  static Verdict read(Path file, InputStream in, @Nullable Consumer<Entry> reader)
      throws IOException {
    Opening opening = new Opening(in);
    try {
      return Verifier.read(file, opening, reader);
    } catch (NotALogException refusal) {
      AwpLine first = AwpLine.read(SavedText.asUtf8(opening.again()));
      if (Awp.DATASET.equals(first.text(Awp.CLASS))) {
        throw new NotALogException(
            file,
            "is a dataset export, which is derived and is no audit record:"
                + " give the log of the run that its first line names");
      } else if (!opening.isWhole || !(first.isAwp() || goesOnAsAwp(opening.again()))) {
        throw refusal;
      }
      throw new NotALogException(
          file,
          "is an AWP log, which only report verify takes, and without --key:"
              + " this needs a run's own log, run-ID.jsonl",
          new AwpChain(file, new SequenceInputStream(opening.again(), in)).verify());
    }
  }

  /** A spoilt first line breaks a log, and does not make it some other file. */
  private static boolean goesOnAsAwp(InputStream start) throws IOException {
    HashedLines lines = new HashedLines(start);
    lines.next();
    lines.finish();
    return lines.next() && AwpLine.read(lines).isAwp();
  }
}
