package dev.runtrail.capture.guard;

import dev.runtrail.log.Act;
import dev.runtrail.log.Approval;
import dev.runtrail.log.Event;
import dev.runtrail.log.PolicyViolation;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Enforces a policy. Whenever it cannot tell, the answer is no. */
public final class Guard {
  /** The {@code source} of an approval that an {@code ask} rule got. */
  public static final String SOURCE = "policy";

  /** The {@code rule} of a refusal because a hook or the engine threw. */
  public static final String FAILED = "runtrail:failed";

  /** The {@code rule} of a refusal because a hook that some rule needs is missing. */
  public static final String HOOK_MISSING = "runtrail:hook-missing";

  private record Question(Rule rule, Act act) {}

  private final @Nullable Rules rules;
  private final Questions asking;
  private final Consumer<Event> log;
  private volatile @Nullable String missingHook;

  /** Without rules, it allows everything. Without an asker, each answer is no. */
  public Guard(@Nullable Rules rules, @Nullable Asker asker, Consumer<Event> log) {
    this.rules = rules;
    this.asking = new Questions(asker);
    this.log = log;
  }

  public boolean isOn() {
    return rules != null;
  }

  /** If not, there is no need to work out an act of this kind. */
  public boolean judges(Act.Kind kind) {
    return rules != null && (missingHook != null || rules.restricts(kind));
  }

  public boolean judgesUnder(Act.Kind kind, String folder) {
    return rules != null && rules.mayRestrictUnder(kind, folder);
  }

  /** See {@link Rules#roots}. */
  public Set<String> roots(Act.Kind kind) {
    return rules == null ? Set.of() : rules.roots(kind);
  }

  /** See {@link Rules#admitsRemoteAddresses}. */
  public boolean admitsRemoteAddresses() {
    return rules != null && rules.admitsRemoteAddresses();
  }

  /** What the rules say of an act, with nobody asked and nothing recorded. */
  public Rule.Action foresee(Act act) {
    Rule rule = rules == null ? null : rules.against(act);
    return rule == null ? Rule.Action.ALLOW : rule.action();
  }

  /** Returns only if the act may happen. */
  public void require(Act act) throws Refusal {
    if (judges(act.kind())) {
      Hearing hearing = new Hearing();
      hearing.add(act);
      hearing.conclude("");
    }
  }

  /** For an operation that is several acts. */
  public Hearing hearing() {
    return new Hearing();
  }

  /** Records a refusal that no rule's glob decided. */
  public Refusal refuse(String rule, Act.Kind kind, String target) {
    PolicyViolation violation = new PolicyViolation(rule, kind.text(), target);
    log.accept(violation);
    return new Refusal(violation);
  }

  /** The first of these kinds that a rule restricts. */
  public Act.@Nullable Kind needing(List<Act.Kind> kinds) {
    for (Act.Kind kind : kinds) {
      if (rules != null && rules.restricts(kind)) {
        return kind;
      }
    }
    return null;
  }

  /**
   * What passes a missing hook cannot be stopped there, so from now on every other hook refuses
   * whatever it could go on to do.
   */
  public void hookMissing(String hook, List<Act.Kind> gated) {
    if (needing(gated) != null) {
      missingHook = hook;
    }
  }

  /** A hook that a rule needs and that is missing, if there is one. */
  public @Nullable String missingHook() {
    return missingHook;
  }

  /** Gives the questions that the end of the run has cut short a moment to be recorded. */
  public void awaitQuestions() {
    asking.awaitTurn();
  }

  /** The user is asked only once nothing in the operation is denied outright. */
  public final class Hearing {
    private final List<Question> questions = new ArrayList<>();

    private Hearing() {}

    public void add(Act act) throws Refusal {
      if (missingHook != null) {
        throw refuse(HOOK_MISSING, act.kind(), act.target());
      }
      Rule rule;
      try {
        rule = rules == null ? null : rules.against(act);
      } catch (RuntimeException failure) {
        throw refuse(FAILED, act.kind(), act.target());
      }
      if (rule != null && rule.action() == Rule.Action.DENY) {
        throw refuse(rule.name(), act.kind(), act.target());
      } else if (rule != null) {
        questions.add(new Question(rule, act));
      }
    }

    public boolean hasQuestions() {
      return !questions.isEmpty();
    }

    /** Returns only if the operation may happen. See {@link Asker#ask} for the detail. */
    public void conclude(String detail) throws Refusal {
      for (Question question : questions) {
        asking.ask(question.rule, question.act, detail, approved -> settle(question, approved));
      }
    }
  }

  private void settle(Question question, boolean approved) throws Refusal {
    Act act = question.act;
    log.accept(
        new Approval(
            Approval.toolNameOf(act), approved, SOURCE, question.rule.name(), act.target()));
    if (!approved) {
      throw refuse(question.rule.name(), act.kind(), act.target());
    }
  }
}
