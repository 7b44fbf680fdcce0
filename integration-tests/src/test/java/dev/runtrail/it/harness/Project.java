package dev.runtrail.it.harness;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** The checkout under test, and the system programs beside it. */
public final class Project {
  public static final Path ROOT =
      Path.of(System.getProperty("runtrail.root")).toAbsolutePath().normalize();
  public static final Path JAR = ROOT.resolve("agent/target/runtrail.jar");
  public static final String TEST_CLASSES = ROOT + "/integration-tests/target/test-classes";
  public static final Path DEMO_AGENT = ROOT.resolve("integration-tests/target/coding-agent.jar");

  /** Jars that the build copies here, to keep them off the tests' class path. */
  public static final Path LIBRARIES = ROOT.resolve("integration-tests/target/libraries");

  /** Points a forked Maven at what this build has fetched. */
  public static final String MAVEN_REPOSITORY =
      "-Dmaven.repo.local=" + System.getProperty("runtrail.repository");

  private Project() {}

  /** Each entry of the tests' class path whose path matches the expression somewhere. */
  public static List<String> libraries(String regex) {
    return Arrays.stream(System.getProperty("java.class.path").split(":", -1))
        .filter(entry -> entry.matches(".*(" + regex + ").*"))
        .toList();
  }

  /** Skips the test, and says so, where the program is not installed. */
  public static void assumeInstalled(String program) {
    assumeTrue(
        Arrays.stream(System.getenv("PATH").split(":", -1))
            .anyMatch(folder -> Files.isExecutable(Path.of(folder, program))),
        program + " is not installed");
  }
}
