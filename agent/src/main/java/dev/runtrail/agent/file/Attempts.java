package dev.runtrail.agent.file;

import dev.runtrail.agent.hook.Call;
import dev.runtrail.capture.file.Attempt;

/** Tells an attempt how its method ended. */
final class Attempts {
  private Attempts() {}

  static void follow(Call call, Attempt attempt) {
    call.onThrow(attempt.failed());
    call.onReturn(
        () -> {
          if (call.nullableResult(Object.class) instanceof Boolean done && !done) {
            attempt.failed().accept(null);
          } else {
            attempt.succeeded().run();
          }
        });
  }
}
