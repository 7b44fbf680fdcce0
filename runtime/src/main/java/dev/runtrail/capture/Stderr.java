package dev.runtrail.capture;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;

/** The agent's voice. It bypasses {@code System.err}, which may be the host's own code. */
public final class Stderr {
  private static final int BAD_USAGE = 2;

  private Stderr() {}

  /** For a JVM that must not run as it is. */
  public static void halt(String message) {
    line(message);
    Runtime.getRuntime().halt(BAD_USAGE);
  }

  public static void line(String message) {
    String line = "runtrail: " + message.replaceAll("[\\p{Cc}\\p{Cf}]", "?") + "\n";
    try {
      new FileOutputStream(FileDescriptor.err).write(line.getBytes(UTF_8));
    } catch (IOException e) {
      // With stderr closed there is nobody left to tell.
    }
  }
}
