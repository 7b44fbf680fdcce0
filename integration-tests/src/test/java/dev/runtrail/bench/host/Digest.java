package dev.runtrail.bench.host;

import java.io.FileInputStream;
import java.io.InputStream;
import java.security.MessageDigest;
import java.util.HexFormat;

/** Prints a file's SHA-256: the least that any verifier must do. */
public final class Digest {
  private Digest() {}

  public static void main(String[] args) throws Exception {
    MessageDigest digest = MessageDigest.getInstance("SHA-256");
    byte[] buffer = new byte[1 << 16];
    try (InputStream in = new FileInputStream(args[0])) {
      for (int length; (length = in.read(buffer)) > 0; ) {
        digest.update(buffer, 0, length);
      }
    }
    System.out.println(HexFormat.of().formatHex(digest.digest()));
  }
}
