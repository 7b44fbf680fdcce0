package dev.runtrail.cli;

import dev.runtrail.capture.Options;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The environment variable through which every JVM under a command gets the agent. */
final class ToolOptions {
  static final String VARIABLE = "JAVA_TOOL_OPTIONS";

  private ToolOptions() {}

  static String withAgent(@Nullable String existing, Path jar, Options options) {
    if (jar.toString().contains("=")) {
      throw new Failure("a JVM cannot load an agent from a path that holds '=': move " + jar);
    }
    String agent = quoted("-javaagent:" + jar + "=" + options.format());
    // First, because of two Runtrail agents the first one records.
    return existing == null || existing.isBlank() ? agent : agent + " " + existing;
  }

  /** The JVM splits at white space, and knows both kinds of quotes but no escapes. */
  private static String quoted(String option) {
    return option.matches("[^\\s'\"]*") ? option : '"' + option.replace("\"", "\"'\"'\"") + '"';
  }
}
