package dev.runtrail.bench.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** The least that a recorder could do: hash bytes that are at hand, and write one chained line. */
public final class Floor {
  /** The system property that names its log. */
  public static final String LOG = "floor";

  private final MessageDigest digest = MessageDigest.getInstance("SHA-256");
  private final OutputStream log;
  private String previous = "";

  Floor(String log) throws IOException, NoSuchAlgorithmException {
    this.log = new FileOutputStream(log);
  }

  void record(Path file, byte[] content) throws IOException {
    byte[] line = (previous + " " + hash(content) + " " + file + "\n").getBytes(UTF_8);
    previous = hash(line);
    log.write(line);
  }

  private String hash(byte[] bytes) {
    return HexFormat.of().formatHex(digest.digest(bytes));
  }
}
