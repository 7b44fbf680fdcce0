package dev.runtrail.agent.process;

import dev.runtrail.agent.hook.Call;
import dev.runtrail.agent.hook.Hook;
import dev.runtrail.capture.Members;
import dev.runtrail.capture.WeakTable;
import dev.runtrail.capture.process.Outlet;
import dev.runtrail.capture.process.Pipes;
import dev.runtrail.log.Role;
import java.util.List;

/** Listens in on pty4j's terminals, through each of which both a child's input and output pass. */
final class PtyTaps {
  private static final String PTY = "com.pty4j.unix.Pty";

  private record Terminal(Pipes pipes, Outlet outlet) {}

  private final WeakTable<Terminal> byPty = new WeakTable<>(dropped -> dropped.outlet.end());

  List<Hook> table() {
    return List.of(
        Hook.on(PTY, "read([BI)I", this::read),
        Hook.on(PTY, "write([BI)I", this::write),
        Hook.on(PTY, "close()", call -> call.onExit(() -> close(call))));
  }

  /** Only in console mode has stderr a terminal of its own. */
  void insert(Object process, Pipes pipes) {
    Object errors = Members.find(process, "myErrPty");
    byPty.put(
        Members.get(process, "myPty", Object.class),
        new Terminal(pipes, new Outlet(pipes, Role.STDOUT)));
    if (errors != null) {
      byPty.put(errors, new Terminal(pipes, new Outlet(pipes, Role.STDERR)));
    }
  }

  private void read(Call call) {
    Terminal terminal = byPty.get(call.self());
    if (terminal != null) {
      byte[] bytes = call.argument(0, byte[].class);
      terminal.outlet.beginRead();
      call.onThrow(thrown -> terminal.outlet.endRead(bytes, 0, 0));
      call.onReturn(
          () -> {
            int count = call.result(Integer.class);
            terminal.outlet.endRead(bytes, 0, count > 0 ? count : -1);
          });
    }
  }

  private void write(Call call) {
    Terminal terminal = byPty.get(call.self());
    if (terminal != null) {
      terminal.pipes.passed(
          Role.STDIN, call.argument(0, byte[].class), 0, call.argument(1, Integer.class));
    }
  }

  private void close(Call call) {
    Terminal terminal = byPty.remove(call.self());
    if (terminal != null) {
      terminal.outlet.end();
    }
  }
}
