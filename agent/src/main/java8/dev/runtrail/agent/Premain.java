package dev.runtrail.agent;

import java.lang.instrument.Instrumentation;
import java.lang.reflect.InvocationTargetException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The entry point of {@code -javaagent}. The host's loader defines no class outside this folder.
 */
public final class Premain {
  private static final int OLDEST_CLASS_VERSION = 61;

  private static boolean started;
  private static @Nullable String firstOptions;

  private Premain() {}

  public static void premain(@Nullable String options, Instrumentation instrumentation) {
    if (started) {
      // Given twice, as under `runtrail run`: the first one records.
      String policy = valueOf("policy", options);
      if (policy != null && !policy.equals(valueOf("policy", firstOptions))) {
        stop(
            "cannot enforce the policy " + policy + ": an earlier Runtrail agent does not have it");
      }
      return;
    }
    started = true;
    firstOptions = options;
    String version = System.getProperty("java.class.version");
    if (Integer.parseInt(version.substring(0, version.indexOf('.'))) < OLDEST_CLASS_VERSION) {
      String java = "Java " + System.getProperty("java.version");
      if (valueOf("policy", options) != null) {
        stop(java + " cannot enforce a policy; 17 or newer is needed");
      } else if (valueOf("replay", options) != null) {
        stop(java + " cannot be kept inside a replay; 17 or newer is needed");
      }
      System.err.println("runtrail: " + java + " is not recorded; 17 or newer is needed");
      return;
    }
    try {
      AgentLoader.start(options, instrumentation);
    } catch (Throwable e) {
      // Left to the JVM, this would be a crash report.
      stop("cannot load the agent: " + (e instanceof InvocationTargetException ? e.getCause() : e));
    }
  }

  /** The options' own parser needs Java 17. */
  private static @Nullable String valueOf(String key, @Nullable String options) {
    Matcher pair =
        Pattern.compile("(?i)(?:^|,)\\s*" + key + "\\s*=((?:[^,]|,,)*)")
            .matcher(options == null ? "" : options);
    return pair.find() ? pair.group(1) : null;
  }

  private static void stop(String message) {
    System.err.println("runtrail: " + message);
    Runtime.getRuntime().halt(2);
  }
}
