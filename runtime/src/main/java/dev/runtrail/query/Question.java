package dev.runtrail.query;

import dev.runtrail.log.Recent;
import dev.runtrail.log.RunStart;
import dev.runtrail.policy.Anchors;
import dev.runtrail.policy.Policy;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What is asked of every run. Any number of {@link Search}es may share it at once. */
public final class Question {
  private static final int KEPT_WORKSPACES = 64;

  final List<Condition> conditions;
  final @Nullable Content content;

  private final String fallbackHome;
  private final Map<Anchors, Compiled> compiled = new Recent<>(KEPT_WORKSPACES);

  /** The conditions for one workspace: all together, and each on its own. */
  record Compiled(Policy all, List<Policy> each) {}

  /** The content narrows the conditions on files, or is one if there are none. */
  public Question(List<Condition> conditions, @Nullable Content content, String fallbackHome) {
    this.conditions = new ArrayList<>(conditions);
    this.content = content;
    this.fallbackHome = fallbackHome;
    if (content != null && conditions.stream().noneMatch(Condition::isOnFiles)) {
      this.conditions.add(Condition.of(Condition.ANY_USE, List.of("**")));
    }
  }

  synchronized Compiled compiledFor(@Nullable RunStart start) {
    return compiled.computeIfAbsent(Anchors.of(start, fallbackHome), this::compile);
  }

  private Compiled compile(Anchors anchors) {
    return new Compiled(
        new Policy(conditions.stream().map(Condition::rule).toList(), anchors),
        conditions.stream().map(one -> new Policy(List.of(one.rule()), anchors)).toList());
  }
}
