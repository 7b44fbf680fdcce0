package dev.runtrail.capture;

import org.jspecify.annotations.Nullable;

/** The user's home folder, and the paths that lie in it. */
public final class Home {
  private Home() {}

  public static String path() {
    String home = System.getenv("HOME");
    return home == null || home.isEmpty() ? System.getProperty("user.home") : home;
  }

  /** Shells leave the {@code ~} in {@code -javaagent:runtrail.jar=dir=~/logs} as it is. */
  public static String expand(String path) {
    return path.equals("~") || path.startsWith("~/") ? path() + path.substring(1) : path;
  }

  /** Where logs go, given the {@code dir} option. */
  public static String logDir(@Nullable String option) {
    if (option != null) {
      return expand(option);
    }
    String variable = System.getenv("RUNTRAIL_AUDIT_DIR");
    return expand(variable == null || variable.isEmpty() ? "~/.runtrail/audit" : variable);
  }
}
