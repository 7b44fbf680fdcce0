package dev.runtrail.log;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;

/** Random digits from the kernel; {@code SecureRandom} would load the security properties. */
public final class Entropy {
  private Entropy() {}

  public static String hex(int digits) throws IOException {
    byte[] random = new byte[digits / 2];
    try (InputStream in = new FileInputStream("/dev/urandom")) {
      if (in.readNBytes(random, 0, random.length) < random.length) {
        throw new IOException("/dev/urandom ran dry");
      }
    }
    return Sha256.hex(random);
  }
}
