package dev.runtrail.bench.host;

import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Writes and rereads new files until a recorder has the given number of records. With a provider's
 * URL after that, it also sends a file of each folder as a tool's result.
 */
public final class Churn {
  private static final int READS = 8;
  private static final int RECORDS_PER_FILE = READS + 2;
  private static final int FILES_PER_FOLDER = 100;

  /** A bundle has a file for each, and more would only make it slow to record. */
  private static final int CONTENTS = 10_000;

  private Churn() {}

  public static void main(String[] args) throws Exception {
    for (int i = 0; i * RECORDS_PER_FILE < Integer.parseInt(args[0]); i++) {
      Path file = Path.of("src", "part" + i / FILES_PER_FOLDER, "Type" + i + ".java");
      String source = "class Type" + i % CONTENTS + " {}\n";
      if (i % FILES_PER_FOLDER == 0) {
        Files.createDirectories(file.getParent());
        if (args.length > 1) {
          Prompt.send(URI.create(args[1]), new Prompt().add(source).body());
        }
      }
      Files.writeString(file, source);
      for (int read = 0; read < READS; read++) {
        Files.readAllBytes(file);
      }
    }
  }
}
