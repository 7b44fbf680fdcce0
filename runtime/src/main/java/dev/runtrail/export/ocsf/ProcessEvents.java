package dev.runtrail.export.ocsf;

import static dev.runtrail.export.ocsf.OcsfClass.PROCESS;

import dev.runtrail.log.Begin;
import dev.runtrail.log.JsonObject;
import dev.runtrail.log.RunEnd;
import dev.runtrail.log.RunStart;
import dev.runtrail.log.ShellExec;
import org.jspecify.annotations.Nullable;

/** Process Activity, of the recorded JVM and of its commands. */
final class ProcessEvents {
  private static final Activity LAUNCH = PROCESS.activity(1, "Launch");
  private static final Activity TERMINATE = PROCESS.activity(2, "Terminate");
  private static final Activity OUTLIVED = PROCESS.activity(OcsfClass.OTHER, "Outlived the Run");

  private ProcessEvents() {}

  static JsonObject jvm(String runId, @Nullable RunStart start) {
    JsonObject jvm = new JsonObject().put("uid", runId);
    return start == null
        ? jvm
        : jvm.put("pid", Draft.integer(start.pid()))
            .put("name", start.main() == null ? null : Draft.lastName(start.main()))
            .put("working_directory", start.cwd());
  }

  static Draft of(RunStart start, JsonObject jvm) {
    String parent = start.parentRun();
    return LAUNCH
        .draft()
        .put("process", jvm)
        .succeeded(true)
        .by(parent == null ? null : new JsonObject().put("process", jvm(parent, null)));
  }

  static Draft of(RunEnd end, JsonObject jvm) {
    return terminate(end.exitCode())
        .put("process", jvm)
        .succeeded(end.status().equals("done"))
        .put("status_detail", end.status());
  }

  /** The uid joins this with the event of the command's end. */
  static Draft of(Begin begin, String uid) {
    String path = begin.executables().isEmpty() ? null : begin.executables().get(0).path();
    return LAUNCH.draft().put("process", process(begin.target(), uid).put("path", path)).pending();
  }

  static Draft of(ShellExec exec, String uid) {
    Draft draft;
    if (!exec.hasStarted() || exec.beginSeq() == null) {
      draft =
          LAUNCH.draft().outcome(exec.outcome()).put("exit_code", Draft.integer(exec.exitCode()));
    } else if (exec.exitCode() == null) {
      draft = OUTLIVED.draft().pending();
    } else {
      draft = terminate(exec.exitCode()).succeeded(exec.exitCode() == 0);
    }
    boolean isBare = exec.sandbox().isEmpty() || exec.sandbox().equals("none");
    JsonObject process =
        process(exec.command(), uid)
            .put("pid", Draft.integer(exec.pid()))
            .put("working_directory", exec.cwd())
            .put("sandbox", isBare ? null : exec.sandbox());
    return draft.put("process", process).put("duration", exec.durationMs());
  }

  private static Draft terminate(@Nullable Long exitCode) {
    return TERMINATE.draft().put("exit_code", Draft.integer(exitCode));
  }

  private static JsonObject process(String command, String uid) {
    return Draft.named(Draft.lastName(command)).put("uid", uid);
  }
}
