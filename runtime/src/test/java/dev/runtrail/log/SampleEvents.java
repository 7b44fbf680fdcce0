package dev.runtrail.log;

import static dev.runtrail.log.Field.COMMAND;
import static dev.runtrail.log.Field.EXIT_CODE;
import static dev.runtrail.log.Field.OUTCOME;
import static dev.runtrail.log.Field.PROGRAMS;

import java.util.List;
import java.util.stream.Stream;

/** Events with only the fields that a test cares about. */
public final class SampleEvents {
  public static final List<String> TYPES =
      List.of(
          "begin",
          "file_read",
          "file_write",
          "file_delete",
          "file_error",
          "shell_exec",
          "provider_request",
          "net_connect",
          "tool_call",
          "approval",
          "policy_violation",
          "workspace_change",
          "child_run",
          "gap",
          "run_start",
          "run_end",
          "from_the_future");

  private SampleEvents() {}

  /** After the type come fields and their values, in turn. */
  public static Fields fields(String type, Object... pairs) {
    Fields fields = Fields.ofType(type);
    for (int i = 0; i < pairs.length; i += 2) {
      Object value = pairs[i + 1];
      fields.put((Field) pairs[i], value instanceof Integer number ? Long.valueOf(number) : value);
    }
    return fields;
  }

  public static Event event(String type, Object... pairs) {
    return Event.from(fields(type, pairs));
  }

  public static Event read(String path, String hash) {
    return new FileRead(SampleLog.file(path), hash, null, null);
  }

  /** Without an earlier hash, the file is new. */
  public static Event write(String path, String before, String after) {
    return new FileWrite(
        null,
        SampleLog.file(path),
        before,
        after,
        null,
        2L,
        1L,
        false,
        null,
        null,
        before == null,
        false);
  }

  public static Event delete(String path) {
    return new FileDelete(null, SampleLog.file(path), null, null, null);
  }

  public static Event exec(String command, String... programs) {
    return event(
        ShellExec.TYPE, COMMAND, command, PROGRAMS, List.of(programs), OUTCOME, "ok", EXIT_CODE, 0);
  }

  /** A call of the model {@code gpt}. A file named {@code .env} is a watched one. */
  public static Event modelCall(String origin, String... carried) {
    Carried[] files =
        Stream.of(carried)
            .map(name -> new Carried(SampleLog.file(name).path(), 0, name.equals(".env"), false))
            .toArray(Carried[]::new);
    return SampleRequest.to(origin).calling("openai", "gpt").carrying(files).build();
  }
}
