package dev.runtrail.query;

import dev.runtrail.log.Act;
import dev.runtrail.policy.Policy;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What one run has to show for one condition. */
final class Hits {
  private static final int MOST_KEPT = 10;

  final Condition condition;
  final Map<String, Hit> first = new LinkedHashMap<>();
  boolean hasMore;
  @Nullable String doubt;

  private final Policy policy;

  Hits(Condition condition, Policy policy) {
    this.condition = condition;
    this.policy = policy;
  }

  boolean covers(Act act) {
    return !hasMore && condition.rule().on().contains(act.kind()) && policy.against(act) != null;
  }

  void add(Hit hit) {
    if (first.size() < MOST_KEPT) {
      first.putIfAbsent(hit.text(), hit);
    } else {
      hasMore |= !first.containsKey(hit.text());
    }
  }

  void doubt(@Nullable String why) {
    doubt = doubt == null ? why : doubt;
  }
}
