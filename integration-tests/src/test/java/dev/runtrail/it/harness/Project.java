package dev.runtrail.it.harness;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** The checkout under test, and the system programs beside it. */
public final class Project {
  public static final Path ROOT =
      Path.of(System.getProperty("runtrail.root")).toAbsolutePath().normalize();
  public static final Path JAR = ROOT.resolve("agent/target/runtrail.jar");
  public static final Path DEMO_AGENT = ROOT.resolve("integration-tests/target/coding-agent.jar");

  /** Points a forked Maven at what this build has fetched. */
  public static final String MAVEN_REPOSITORY =
      "-Dmaven.repo.local=" + System.getProperty("runtrail.repository");

  private Project() {}

  /** Skips the test, and says so, where the program is not installed. */
  public static void assumeInstalled(String program) {
    assumeTrue(
        Arrays.stream(System.getenv("PATH").split(":", -1))
            .anyMatch(folder -> Files.isExecutable(Path.of(folder, program))),
        program + " is not installed");
  }
}
