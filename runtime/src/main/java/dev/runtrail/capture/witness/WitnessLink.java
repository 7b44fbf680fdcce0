package dev.runtrail.capture.witness;

import dev.runtrail.log.ArrayOutput;
import dev.runtrail.log.Entropy;
import java.io.IOException;
import java.io.OutputStream;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A run's tie to one witness. */
public final class WitnessLink {
  private final String name;
  private final boolean required;
  private final Backlog backlog = new Backlog(new Patience(System::nanoTime));

  /**
   * A witness that is not {@code required} is that of {@code runtrail run}, which a JVM may outlive
   * or be unable to reach. Its failure costs the host nothing.
   */
  public WitnessLink(String name, boolean required) {
    this.name = name;
    this.required = required;
  }

  /**
   * Returns once the witness has accepted the run, or has failed, which throws if it is required.
   */
  public void connect(
      String runId, Socket.Dialer dialer, OutputStream checkpoints, Consumer<Runnable> threads)
      throws IOException {
    String greeting = Protocol.GREETING + runId + " " + Entropy.hex(Protocol.SECRET_DIGITS) + "\n";
    threads.accept(new Courier(dialer, greeting, backlog, checkpoints, required));
    awaitReceipt();
    String loss = loss();
    if (loss != null) {
      abandon();
      throw new IOException(loss);
    }
  }

  /** Hangs up, for a run that did not start. */
  public void abandon() {
    backlog.abandon("the run did not start");
  }

  /** A stream to the log that also hands each line to the witness. */
  public OutputStream tee(OutputStream log) {
    return new ArrayOutput() {
      @Override
      public void write(byte[] line, int offset, int length) throws IOException {
        backlog.add(line, offset, length, log);
      }
    };
  }

  /** Waits until the witness holds every line so far, or has failed. */
  public void awaitReceipt() {
    backlog.drain();
  }

  /** To be called every second. */
  public void review() {
    backlog.review();
  }

  /** Null unless the witness is required and has failed. */
  public @Nullable String loss() {
    String failure = backlog.failure();
    return failure != null && required ? "cannot reach the witness " + name + ": " + failure : null;
  }
}
