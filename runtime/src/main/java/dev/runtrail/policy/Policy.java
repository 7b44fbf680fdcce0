package dev.runtrail.policy;

import static java.util.Objects.requireNonNull;

import dev.runtrail.capture.guard.Rule;
import dev.runtrail.capture.guard.Rules;
import dev.runtrail.log.Act;
import dev.runtrail.log.GlobChoice;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The engine behind enforcement, {@code check} and the JUnit extension. The first match decides.
 */
public final class Policy implements Rules {
  /** Starts the names of Runtrail's own rules. */
  public static final String RESERVED = "runtrail:";

  static final int MOST_PATTERNS = 100_000;

  private final Map<Act.Kind, PatternIndex> byKind = new EnumMap<>(Act.Kind.class);
  private final Set<Act.Kind> restricted = EnumSet.noneOf(Act.Kind.class);

  public Policy(List<Rule> rules, Anchors anchors) {
    for (Act.Kind kind : Act.Kind.values()) {
      List<Pattern> patterns = new ArrayList<>();
      for (Rule rule : rules) {
        if (rule.on().contains(kind)) {
          addPatterns(rule, kind, anchors, patterns);
          if (rule.restricts()) {
            restricted.add(kind);
          }
        }
      }
      byKind.put(kind, new PatternIndex(patterns));
    }
  }

  @Override
  public @Nullable Rule against(Act act) {
    Pattern first = index(act.kind()).first(act);
    return first != null && first.rule.restricts() ? first.rule : null;
  }

  @Override
  public boolean restricts(Act.Kind kind) {
    return restricted.contains(kind);
  }

  /** Leaves out Runtrail's own rules, which would make each gap in files a doubt. */
  public boolean hasRuleOn(Act.Kind kind) {
    return index(kind).patterns.stream()
        .anyMatch(it -> it.rule.restricts() && !it.rule.name().startsWith(RESERVED));
  }

  @Override
  public boolean admitsRemoteAddresses() {
    for (Pattern pattern : index(Act.Kind.CONNECT).patterns) {
      if (pattern.rule.action() != Rule.Action.DENY && pattern.isOnRemoteAddresses()) {
        return true;
      }
    }
    return false;
  }

  @Override
  public boolean mayRestrictUnder(Act.Kind kind, String folder) {
    return mayRestrictUnder(Act.named(kind, folder));
  }

  boolean mayRestrictUnder(Act folder) {
    for (Pattern pattern : index(folder.kind()).patterns) {
      if (!pattern.rule.restricts()) {
        if (pattern.matchesAllUnder(folder.target())) {
          return false;
        }
      } else if (pattern.mayMatchUnder(folder.target())
          || folder.aliases().stream().anyMatch(pattern::mayMatchUnder)) {
        return true;
      }
    }
    return false;
  }

  /** A rule that restricts every file that the folder could hold, if no rule allows any. */
  @Nullable Rule againstAllUnder(Act.Kind kind, String folder) {
    for (Pattern pattern : index(kind).patterns) {
      if (!pattern.rule.restricts() && pattern.mayMatchUnder(folder)) {
        return null;
      } else if (pattern.matchesAllUnder(folder)) {
        return pattern.rule;
      }
    }
    return null;
  }

  @Override
  public Set<String> roots(Act.Kind kind) {
    Set<String> roots = new HashSet<>();
    for (Pattern pattern : index(kind).patterns) {
      String root = pattern.root();
      if (root != null) {
        roots.add(root);
      }
    }
    return roots;
  }

  PatternIndex index(Act.Kind kind) {
    return requireNonNull(byKind.get(kind));
  }

  private static void addPatterns(Rule rule, Act.Kind kind, Anchors anchors, List<Pattern> into) {
    for (String written : rule.match()) {
      for (Spellings.Spelling spelling : Spellings.of(kind, written)) {
        List<GlobChoice> globs =
            spelling.isPath()
                ? anchors.anchor(spelling.glob(), rule.restricts())
                : List.of(spelling.glob());
        for (GlobChoice glob : globs) {
          into.add(new Pattern(rule, kind, glob, spelling.isPath()));
        }
      }
    }
  }
}
