package dev.runtrail.report;

import dev.runtrail.log.Approval;
import dev.runtrail.log.PolicyViolation;
import dev.runtrail.log.ToolCall;
import java.util.List;

/** Tool calls, their approvals, and what a policy refused. */
final class Tools {
  final Tally calls;
  final Tally approvals;
  final Tally violations;
  private long rejected;

  Tools(Room room) {
    calls = new Tally(room);
    approvals = new Tally(room);
    violations = new Tally(room);
  }

  void add(ToolCall call) {
    calls.add(List.of(call.status(), call.tool() + Words.labelled(" on ", call.server())));
  }

  void add(Approval approval) {
    rejected += approval.approved() ? 0 : 1;
    approvals.add(
        List.of(
            approval.approved() ? "approved" : "rejected",
            approval.toolName() + Words.labelled(" by ", approval.source())));
  }

  void add(PolicyViolation violation) {
    violations.add(List.of(violation.tool(), violation.rule(), violation.target()));
  }

  String summary() {
    long refused = violations.all().records;
    return Words.list(
        calls.all().records == 0 ? "" : Words.count(calls.all().records, "call"),
        Words.ifAny(approvals.all().records - rejected, "approved"),
        Words.ifAny(rejected, "rejected"),
        refused == 0 ? "" : Words.count(refused, "policy violation"));
  }
}
