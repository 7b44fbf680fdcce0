package dev.runtrail.capture.process;

import java.io.File;
import java.io.IOException;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the agent in the variable that every JVM reads and passes on to its children. */
public final class InheritedAgent {
  /** The jar's path may hold spaces if a quote opens the option, or the path. */
  private static final Pattern AGENT =
      Pattern.compile("(?:[\"']-javaagent:|-javaagent:[\"'])([^=\"']+)|-javaagent:([^=\\s]+)");

  private InheritedAgent() {}

  public static boolean isIn(Map<?, ?> environment, File agentJar) {
    if (environment.get("JAVA_TOOL_OPTIONS") instanceof String options) {
      for (Matcher agent = AGENT.matcher(options); agent.find(); ) {
        if (isSame(new File(agent.group(agent.group(1) == null ? 2 : 1)), agentJar)) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean isSame(File one, File other) {
    try {
      return one.getCanonicalFile().equals(other.getCanonicalFile());
    } catch (IOException e) {
      return false;
    }
  }
}
