package dev.runtrail.capture.http;

import dev.runtrail.log.ArrayOutput;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** A body that is kept back until it has been judged. One that is too long or too slow is lost. */
public final class HeldBytes extends ArrayOutput {
  /** Writes a whole body before it returns. */
  public interface Source {
    void writeTo(HeldBytes held) throws IOException;
  }

  public static final long MOST = Math.min(32 << 20, Runtime.getRuntime().maxMemory() / 16);
  private static final long LONGEST_NANOS = TimeUnit.SECONDS.toNanos(30);

  private final long start = System.nanoTime();
  private @Nullable ByteArrayOutputStream bytes = new ByteArrayOutputStream();

  /** Null if the body cannot be held. */
  public static byte @Nullable [] of(Source source) throws IOException {
    return new HeldBytes().fill(source);
  }

  /**
   * The same for a client whose threads must not wait. The source may. What comes next gets the
   * bytes or the source's failure, and never runs on the caller's thread.
   */
  public CompletableFuture<?> fillInBackground(
      Source source, BiConsumer<byte @Nullable [], @Nullable Throwable> next) {
    CompletableFuture<byte @Nullable []> body = new CompletableFuture<>();
    CompletableFuture<?> done =
        body.completeOnTimeout(null, LONGEST_NANOS, TimeUnit.NANOSECONDS).whenComplete(next);
    Runnable gather =
        () -> {
          try {
            body.complete(fill(source));
          } catch (IOException | RuntimeException | Error e) {
            body.completeExceptionally(e);
          }
        };
    Thread thread = new Thread(gather, "runtrail-body");
    thread.setDaemon(true);
    thread.start();
    return done;
  }

  private byte @Nullable [] fill(Source source) throws IOException {
    try {
      source.writeTo(this);
    } catch (IOException e) {
      if (!isLost()) {
        throw e;
      }
    }
    return whole();
  }

  /**
   * Runs the step when a body that starts now has taken too long, unless the result is run first.
   */
  public static Runnable whenOverdue(Runnable step) {
    CompletableFuture<Boolean> isOverdue = new CompletableFuture<>();
    var unused =
        isOverdue
            .completeOnTimeout(true, LONGEST_NANOS, TimeUnit.NANOSECONDS)
            .thenAccept(
                late -> {
                  if (late) {
                    step.run();
                  }
                });
    return () -> isOverdue.complete(false);
  }

  /** The buffer is left as it is. */
  public synchronized void add(ByteBuffer piece) {
    if (bytes != null && bytes.size() + (long) piece.remaining() > MOST) {
      lose();
    } else if (bytes != null) {
      byte[] copy = new byte[piece.remaining()];
      piece.get(piece.position(), copy);
      bytes.writeBytes(copy);
    }
  }

  @Override
  public void write(byte[] piece, int offset, int length) throws IOException {
    add(ByteBuffer.wrap(piece, offset, length));
    if (isLost()) {
      throw new IOException("Runtrail cannot hold this body");
    }
  }

  public synchronized void lose() {
    bytes = null;
  }

  public synchronized boolean isLost() {
    if (System.nanoTime() - start > LONGEST_NANOS) {
      lose();
    }
    return bytes == null;
  }

  public synchronized byte @Nullable [] whole() {
    return bytes == null ? null : bytes.toByteArray();
  }
}
