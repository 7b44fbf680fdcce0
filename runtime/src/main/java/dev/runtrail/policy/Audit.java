package dev.runtrail.policy;

import dev.runtrail.capture.guard.Guard;
import dev.runtrail.capture.guard.Rule;
import dev.runtrail.log.Act;
import dev.runtrail.log.Approval;
import dev.runtrail.log.Event;
import dev.runtrail.log.PolicyViolation;
import dev.runtrail.log.RunStart;
import dev.runtrail.verify.Entry;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Judges one run's records, or a slice of them, as enforcement judges its calls. Memory is bounded.
 * An operation is judged when it ends, so findings are not quite in the order of their {@code seq},
 * and some come only with {@link #finish}.
 */
public final class Audit implements Consumer<Entry> {
  private final Policy policy;
  private final @Nullable String policyHash;
  private final Consumer<? super Finding> sink;
  private final Peers peers = new Peers();
  private final Deeds deeds = new Deeds(deed -> judge(peers.locate(deed)));
  private final Doubts doubts;
  private final Repeats repeats;
  private final Set<List<String>> approved = new HashSet<>();
  private boolean wasEnforced;

  /** A run that was held to the policy with this hash leaves less in doubt. */
  public Audit(Policy policy, @Nullable String policyHash, Consumer<? super Finding> sink) {
    this.policy = policy;
    this.policyHash = policyHash;
    this.sink = sink;
    this.doubts = new Doubts(policy, sink::accept);
    this.repeats = new Repeats(sink);
  }

  @Override
  public void accept(Entry entry) {
    Event event = entry.event();
    if (event instanceof RunStart start) {
      wasEnforced = policyHash != null && policyHash.equals(start.policyHash());
    } else if (event instanceof Approval answer
        && answer.approved()
        && Guard.SOURCE.equals(answer.source())
        && answer.target() != null) {
      approved.add(List.of(answer.toolName(), answer.target()));
    }
    if (event != null) {
      deeds.add(entry.seq(), event);
      doubts.add(entry, event, wasEnforced);
    }
  }

  /** To be called after the last record. */
  public void finish() {
    deeds.finish();
    repeats.finish();
    doubts.finish();
  }

  /** An attempt that some other policy blocked counts only if this one forbids it too. */
  private void judge(long seq, Act act, PolicyViolation refusal) {
    Rule rule = policy.against(act);
    if (wasEnforced || refusal.rule().startsWith(Policy.RESERVED)) {
      boolean asks = rule != null && rule.name().equals(refusal.rule()) && asks(rule);
      sink.accept(new Violation(seq, refusal.rule(), act, asks, Course.BLOCKED));
    } else if (rule != null) {
      sink.accept(new Violation(seq, rule.name(), act, asks(rule), Course.BLOCKED));
    }
  }

  private void judge(Deed deed) {
    if (deed.last() instanceof PolicyViolation refusal) {
      judge(deed.seq(), deed.acts().get(0), refusal);
      return;
    }
    Violation violation = firstViolation(deed);
    if (violation == null && !wasEnforced) {
      violation = inFolders(deed);
    }
    if (violation != null) {
      repeats.add(deed, violation);
    } else if (!wasEnforced) {
      doubts.add(deed);
    }
  }

  /** Nobody is asked about an operation of which a part is denied. */
  private @Nullable Violation firstViolation(Deed deed) {
    Violation unanswered = null;
    for (Act act : deed.acts()) {
      Rule rule = policy.restricts(act.kind()) ? policy.against(act) : null;
      if (rule != null && !asks(rule)) {
        return new Violation(deed.seq(), rule.name(), act, false, deed.course());
      } else if (rule != null && unanswered == null && !isApproved(act)) {
        unanswered = new Violation(deed.seq(), rule.name(), act, true, deed.course());
      }
    }
    return unanswered;
  }

  private @Nullable Violation inFolders(Deed deed) {
    for (Act folder : deed.inFolders()) {
      Rule rule = policy.againstAllUnder(folder.kind(), folder.target());
      if (rule != null) {
        Act files = folder.shownAs(folder.target() + "/**");
        return new Violation(deed.seq(), rule.name(), files, asks(rule), deed.course());
      }
    }
    return null;
  }

  /** A later no to the same question has a record of its own. */
  private boolean isApproved(Act act) {
    return approved.contains(List.of(Approval.toolNameOf(act), act.target()));
  }

  private static boolean asks(Rule rule) {
    return rule.action() == Rule.Action.ASK;
  }
}
