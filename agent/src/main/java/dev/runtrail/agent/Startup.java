package dev.runtrail.agent;

import static java.util.Objects.requireNonNull;

import dev.runtrail.capture.OptionText;
import dev.runtrail.capture.Options;
import dev.runtrail.capture.Stderr;
import java.io.File;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the entry points call, before the host's {@code main} or on an attach. */
public final class Startup {
  private static volatile @Nullable Recording recording;

  private Startup() {}

  /**
   * A JVM that cannot be recorded does not run, unless a recorded one passed it the agent and no
   * policy.
   */
  public static void start(@Nullable String options, Instrumentation instrumentation) {
    boolean mayGoOn = false;
    try {
      Options parsed = OptionText.parse(options);
      mayGoOn = parsed.parent() != null && parsed.policy() == null;
      if (recording == null) {
        JdkAccess.open(instrumentation);
        recording = Recording.start(parsed, instrumentation, agentJar(), /* late= */ false);
      }
    } catch (IllegalArgumentException e) {
      if (mayGoOn) {
        Stderr.line("this child JVM is not recorded: " + e.getMessage());
      } else {
        Stderr.halt(String.valueOf(e.getMessage()));
      }
    } catch (IOException | ReflectiveOperationException | RuntimeException | LinkageError e) {
      Stderr.halt("cannot start recording: " + e);
    }
  }

  /** Returns the log's path. An {@link IllegalArgumentException} has a message for the user. */
  public static String attach(String options, Instrumentation instrumentation)
      throws IOException, ReflectiveOperationException {
    if (recording != null) {
      throw new IllegalArgumentException("it is already being recorded");
    }
    JdkAccess.open(instrumentation);
    try (ExitDelay unused = new ExitDelay()) {
      Recording run =
          Recording.start(OptionText.parse(options), instrumentation, agentJar(), /* late= */ true);
      recording = run;
      return run.log();
    }
  }

  /** See {@code CurrentRun.flush}. */
  public static @Nullable String flush() {
    Recording run = recording;
    return run == null ? null : run.flush();
  }

  /** See {@code CurrentRun.foundIn}. */
  public static List<String> foundIn(byte[] body) {
    Recording run = recording;
    return run == null ? List.of() : run.foundIn(body);
  }

  private static File agentJar() {
    return (File) ((Supplier<?>) requireNonNull(Startup.class.getClassLoader())).get();
  }
}
