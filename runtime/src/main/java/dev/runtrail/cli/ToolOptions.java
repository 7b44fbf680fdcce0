package dev.runtrail.cli;

import dev.runtrail.capture.OptionText;
import dev.runtrail.capture.Options;
import dev.runtrail.capture.process.InheritedAgent;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The environment variable through which every JVM under a command gets the agent. */
final class ToolOptions {
  static final String VARIABLE = InheritedAgent.VARIABLE;

  private ToolOptions() {}

  static String withAgent(@Nullable String existing, Path jar, Options options) {
    requireLoadable(jar);
    String agent = InheritedAgent.word(jar.toString(), OptionText.of(options));
    // First, because of two Runtrail agents the first one records.
    return existing == null || existing.isBlank() ? agent : agent + " " + existing;
  }

  static void requireLoadable(Path jar) {
    if (jar.toString().contains("=")) {
      throw new Failure("a JVM cannot load an agent from a path that holds '=': move " + jar);
    }
  }
}
