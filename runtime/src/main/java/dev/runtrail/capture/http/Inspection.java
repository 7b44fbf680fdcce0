package dev.runtrail.capture.http;

import static dev.runtrail.log.Act.Kind.MODEL;
import static dev.runtrail.log.Act.Kind.SEND;

import dev.runtrail.capture.guard.Guard;
import dev.runtrail.capture.guard.Refusal;
import dev.runtrail.log.Act;
import dev.runtrail.provider.ModelCall;
import java.util.List;

/** Enforces {@code model} and {@code send} rules on one request. */
record Inspection(Guard guard, String origin) {
  /** The {@code rule} of a refusal because the request could not be read before it left. */
  private static final String UNINSPECTABLE = "runtrail:uninspectable";

  static boolean isPossible(Guard guard) {
    return guard.judges(SEND) || guard.judges(MODEL);
  }

  static boolean isNeeded(Guard guard, String method, String target) {
    return guard.judges(SEND)
        || (guard.judges(MODEL)
            && ModelCall.of(method, Target.decoded(Target.of(target).path())) != null);
  }

  Refusal refuseUnread() {
    return guard.refuse(UNINSPECTABLE, guard.judges(SEND) ? SEND : MODEL, origin);
  }

  void judge(List<Act> acts) throws Refusal {
    Guard.Hearing hearing = guard.hearing();
    for (Act act : acts) {
      hearing.add(act);
    }
    hearing.conclude("to " + origin);
  }
}
