package dev.runtrail.witness;

import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Where a witness puts what it receives. An exception's message is the client's refusal. */
public interface Keeper {
  /** Both arguments are well-formed, and so safe in a file's name. */
  Custody open(String runId, String secret) throws IOException;

  /** One run, for as long as its client is connected. */
  interface Custody extends Closeable {
    /** The first {@code length} bytes are whole lines. */
    void append(byte[] lines, int length) throws IOException;

    long storedBytes();

    /** The newest signed checkpoint, if the client has not had it. */
    byte @Nullable [] takeNote();
  }
}
