package dev.runtrail.bench;

import java.nio.file.Path;

/** The built checkout that is being measured. */
final class Checkout {
  static final Path ROOT = Path.of(System.getProperty("runtrail.root")).toAbsolutePath();
  static final Path JAR = ROOT.resolve("agent/target/runtrail.jar");
  static final Path TARGET = ROOT.resolve("integration-tests/target");

  private Checkout() {}
}
