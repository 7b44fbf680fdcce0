package dev.runtrail.agent;

import java.io.File;
import java.lang.instrument.Instrumentation;
import org.jspecify.annotations.Nullable;

/** The entry point. It and its loader are all of Runtrail that the host's class loader defines. */
public final class Premain {
  private static final int OLDEST_CLASS_VERSION = 61;

  private static boolean started;

  private Premain() {}

  public static void premain(@Nullable String options, Instrumentation instrumentation) {
    if (started) {
      return; // Given twice, as under `runtrail run`: the first one records.
    }
    started = true;
    if (Double.parseDouble(System.getProperty("java.class.version")) < OLDEST_CLASS_VERSION) {
      System.err.println(
          "runtrail: Java "
              + System.getProperty("java.version")
              + " is not recorded; 17 or newer is needed");
      return;
    }
    try {
      File jar =
          new File(Premain.class.getProtectionDomain().getCodeSource().getLocation().toURI());
      new AgentLoader(jar)
          .loadClass("dev.runtrail.agent.Startup")
          .getMethod("start", String.class, Instrumentation.class, File.class)
          .invoke(null, options, instrumentation, jar);
    } catch (Exception e) {
      // Left to the JVM, this would be a crash report.
      System.err.println("runtrail: cannot load the agent: " + e);
      Runtime.getRuntime().halt(2);
    }
  }
}
