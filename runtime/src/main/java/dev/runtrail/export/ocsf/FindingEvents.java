package dev.runtrail.export.ocsf;

import static dev.runtrail.export.ocsf.OcsfClass.FINDING;

import dev.runtrail.export.ocsf.Draft.Severity;
import dev.runtrail.log.Gap;
import dev.runtrail.log.JsonObject;
import dev.runtrail.log.PolicyViolation;
import dev.runtrail.verify.Verdict;
import java.util.List;

/** Detection Findings. */
final class FindingEvents {
  private FindingEvents() {}

  static Draft of(PolicyViolation refusal, String uid) {
    JsonObject info =
        info(uid, PolicyViolation.TYPE, "Policy violation: " + refusal.rule())
            .put("desc", refusal.tool() + " " + refusal.target())
            .put("analytic", Draft.named(refusal.rule()).put("type_id", 1).put("type", "Rule"));
    return finding(info, Severity.HIGH)
        .put("resources", List.of(Draft.named(refusal.target()).put("type", refusal.tool())))
        .blocked()
        .put("is_alert", true);
  }

  static Draft of(Gap gap, String uid) {
    JsonObject info = info(uid, Gap.TYPE, "Gap in the record: " + gap.reason());
    return finding(info.put("desc", gap.detail()), Severity.MEDIUM)
        .put("count", Draft.integer(gap.count()));
  }

  /** For a chain that is not intact. */
  static Draft of(Verdict verdict, long withheld, String uid) {
    boolean isBroken = verdict.kind() == Verdict.Kind.BROKEN;
    String desc =
        verdict.reason() + (withheld == 0 ? "" : "; unverified records left out: " + withheld);
    JsonObject info =
        isBroken
            ? info(uid, "chain_broken", "The log's chain is broken")
            : info(uid, "chain_incomplete", "The log is incomplete");
    return finding(info.put("desc", desc), isBroken ? Severity.CRITICAL : Severity.MEDIUM);
  }

  private static JsonObject info(String uid, String type, String title) {
    return new JsonObject().put("uid", uid).put("title", title).put("types", List.of(type));
  }

  private static Draft finding(JsonObject info, Severity severity) {
    return FINDING
        .activity(1, "Create")
        .draft()
        .put("finding_info", info)
        .put("status_id", 1)
        .put("status", "New")
        .with(severity);
  }
}
