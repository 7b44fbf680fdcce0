package dev.runtrail.agent.tool;

import static dev.runtrail.log.Act.Kind.TOOL;

import dev.runtrail.agent.hook.Call;
import dev.runtrail.capture.Recorder;
import dev.runtrail.capture.WeakTable;
import dev.runtrail.capture.tool.ToolRun;
import dev.runtrail.capture.tool.ToolRuns;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What the frameworks' hooks share, so that a call which passes through several has one record. */
final class Tools {
  final Recorder recorder;
  final ToolRuns runs;
  final OnThread<ToolRun> current = new OnThread<>();

  Tools(Recorder recorder) {
    this.recorder = recorder;
    runs = new ToolRuns(recorder);
    recorder.lifecycle().beforeEnd(runs::giveUpAll);
  }

  /** A table that is purged even if no other call follows. No value may reach a host's object. */
  <V> WeakTable<V> table(Consumer<V> onOrphaned) {
    WeakTable<V> table = new WeakTable<>(onOrphaned);
    recorder.lifecycle().everySecond(table::orphanCollected);
    return table;
  }

  /** The call that has reached this executor, or null if the executor makes a call of its own. */
  @Nullable ToolRun join(@Nullable ToolRun nearest, String tool, String key) {
    return nearest != null && nearest.executeAs(tool) ? nearest : runs.claim(tool, key);
  }

  /** If not, a hook need not look for a call's id and result. */
  boolean areKept() {
    return recorder.store() != null;
  }

  /** If not, a hook need not look for the names by which a rule may know a tool. */
  boolean areJudged() {
    return recorder.guard().judges(TOOL);
  }

  /**
   * Whether a layer may leave its call to an inner one, which knows the MCP server's name. Judged
   * without it, a call that a rule allows by that name would be denied.
   */
  boolean mayJudgeLater() {
    return recorder.guard().missingHook() == null;
  }

  /** Ends the run if a policy forbids it, and hands on the words in which to say so. */
  static boolean refuses(ToolRun run, Consumer<String> inPlaceOfTheTool) {
    String refusal = run.refusal();
    if (refusal != null) {
      run.returned(refusal);
      run.fail();
      inPlaceOfTheTool.accept(refusal);
    }
    return refusal != null;
  }

  /** For a method whose caller takes any unchecked exception for the tool's failure. */
  static boolean refusesByThrowing(Call call, ToolRun run) {
    return refuses(run, refusal -> call.throwInstead(new SecurityException(refusal)));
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
