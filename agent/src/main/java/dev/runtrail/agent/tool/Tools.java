package dev.runtrail.agent.tool;

import dev.runtrail.agent.hook.Call;
import dev.runtrail.capture.Recorder;
import dev.runtrail.capture.tool.ToolRun;
import dev.runtrail.capture.tool.ToolRuns;

/** What the frameworks' hooks share, so that a call which passes through several has one record. */
final class Tools {
  final Recorder recorder;
  final ToolRuns runs;
  final OnThread<ToolRun> current = new OnThread<>();

  Tools(Recorder recorder) {
    this.recorder = recorder;
    runs = new ToolRuns(recorder);
    recorder.beforeEnd(runs::giveUpAll);
  }

  /** Makes the run current while the method lasts. */
  void during(Call call, ToolRun run) {
    call.onExit(current.enter(run));
  }

  /** The same, for a method whose exception ends the run. */
  void during(Call call, ToolRun run, Runnable onReturn) {
    finish(call, current.enter(run), onReturn, run::fail);
  }

  static void finish(Call call, Runnable leave, Runnable onReturn, Runnable onThrow) {
    call.onReturn(
        () -> {
          leave.run();
          onReturn.run();
        });
    call.onThrow(
        thrown -> {
          leave.run();
          onThrow.run();
        });
  }
}
