package dev.runtrail.capture.process;

import dev.runtrail.capture.GapReason;
import dev.runtrail.capture.Recorder;
import dev.runtrail.log.LogFile;
import java.io.File;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Notices a JVM that inherited the agent and left no log. Such a child has no way to tell us: its
 * Java is too old, or its sandbox shuts it out of the folder or gives it one that vanishes.
 */
public final class ChildJvms {
  private static final Set<String> LAUNCHERS =
      Set.of(
          "java", "javac", "jshell", "kotlin", "kotlinc", "mvn", "mvnw", "gradle", "gradlew",
          "sbt");

  private final Recorder recorder;
  private final Path logFolder;
  private final File agentJar;

  public ChildJvms(Recorder recorder, Path logFolder, File agentJar) {
    this.recorder = recorder;
    this.logFolder = logFolder;
    this.agentJar = agentJar;
  }

  /** The check to run when the command has ended, or null if it is not expected to leave a log. */
  @Nullable Runnable expectLog(List<String> programs, Map<?, ?> environment) {
    for (String program : programs) {
      String name = program.substring(program.lastIndexOf('/') + 1);
      if (LAUNCHERS.contains(name) && InheritedAgent.isIn(environment, agentJar)) {
        Set<String> before = logs();
        return () -> {
          if (before.containsAll(logs())) {
            recorder.gap(GapReason.CHILD_UNRECORDED, name + " left no log beside this one");
          }
        };
      }
    }
    return null;
  }

  private Set<String> logs() {
    Set<String> logs = new HashSet<>();
    String[] names = logFolder.toFile().list();
    for (String name : names == null ? new String[0] : names) {
      if (LogFile.runIdOf(name) != null) {
        logs.add(name);
      }
    }
    return logs;
  }
}
