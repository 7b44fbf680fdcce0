package dev.runtrail.junit;

import static java.util.Objects.requireNonNull;

import dev.runtrail.log.LogFile;
import dev.runtrail.log.SafeText;
import dev.runtrail.verify.Entry;
import dev.runtrail.verify.GrowingChain;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Follows this JVM's log, and reads and verifies each line once. Callers hold its monitor. */
final class LiveLog {
  private static @Nullable LiveLog only;

  final Path path;
  final History history = new History();
  final Peers peers = new Peers();
  final List<Consumer<Entry>> listeners = new ArrayList<>(List.of(history));

  /** Stays open, since each open would be recorded, with a hash of the whole log. */
  private final RandomAccessFile file;

  private final GrowingChain chain;
  private final byte[] piece = new byte[1 << 16];
  private long verifiedBytes;

  private LiveLog(Path path) throws IOException {
    this.path = path;
    this.file = new RandomAccessFile(path.toFile(), "r");
    this.chain = new GrowingChain(requireNonNull(LogFile.runIdOf(path.getFileName().toString())));
  }

  /** Loads the agent unless it is there. */
  static synchronized LiveLog ofThisJvm(Path logFolder) throws IOException, InterruptedException {
    if (only == null) {
      Noise.startMockito();
      Path log = Agent.flush();
      only = new LiveLog(log == null ? Agent.attach(logFolder) : log);
    }
    return only;
  }

  /** Tells the listeners of all that has happened by now. */
  void catchUp() {
    var unused = Agent.flush();
    try {
      // Other threads may write on for ever.
      readUpTo(file.length());
    } catch (IOException e) {
      throw new AssertionError(SafeText.of("The log " + path + " is unusable: " + e.getMessage()));
    }
  }

  private void readUpTo(long end) throws IOException {
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    file.seek(verifiedBytes);
    for (int length; file.getFilePointer() < end && (length = file.read(piece)) > 0; ) {
      int from = 0;
      for (int i = 0; i < length; i++) {
        if (piece[i] == '\n') {
          line.write(piece, from, i - from);
          accept(line.toByteArray());
          line.reset();
          from = i + 1;
        }
      }
      line.write(piece, from, length - from);
    }
  }

  private void accept(byte[] line) throws IOException {
    String problem = chain.add(line);
    if (problem != null) {
      throw new IOException("line " + (chain.verdict().records() + 1) + " " + problem);
    }
    verifiedBytes += line.length + 1;
    Entry entry = chain.last();
    listeners.forEach(listener -> listener.accept(entry));
  }
}
