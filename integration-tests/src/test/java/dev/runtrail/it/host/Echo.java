package dev.runtrail.it.host;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Says that it is ready, copies its input to a file, and prints its arguments. */
public final class Echo {
  private Echo() {}

  public static void main(String[] args) throws Exception {
    System.out.println("ready");
    Files.write(Path.of("input.txt"), System.in.readAllBytes());
    System.out.println(List.of(args) + " " + System.getProperty("kept"));
    System.exit(7);
  }
}
