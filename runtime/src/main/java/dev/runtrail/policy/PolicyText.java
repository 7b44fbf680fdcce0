package dev.runtrail.policy;

import dev.runtrail.capture.guard.Rule;
import dev.runtrail.log.Act;
import dev.runtrail.log.CanonicalJson;
import dev.runtrail.log.SafeText;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Lays out a policy for people to read. Recorded text cannot leave its string or its comment. */
final class PolicyText {
  private static final int WIDTH = 100;
  private static final int MOST_NOTES = 10;

  private final Set<String> notes = new LinkedHashSet<>();
  private final List<String> body = new ArrayList<>();

  void note(String remark) {
    if (notes.size() <= MOST_NOTES) {
      notes.add(notes.size() == MOST_NOTES && !notes.contains(remark) ? "… and more" : remark);
    }
  }

  void rules(String comment, List<Rule> rules) {
    if (!rules.isEmpty()) {
      body.add("  // " + comment);
      rules.forEach(this::add);
    }
  }

  List<String> lines() {
    List<String> lines = new ArrayList<>();
    lines.add("// Suggested by Runtrail: read it before you rely on it. The first match decides.");
    notes.forEach(remark -> lines.add("// " + SafeText.of(remark)));
    lines.add("{\"rules\": [");
    lines.addAll(body);
    lines.add("]}");
    return lines;
  }

  private void add(Rule rule) {
    List<String> on = rule.on().stream().map(Act.Kind::text).map(PolicyText::json).toList();
    body.add(
        "  {\"name\": " + json(rule.name()) + ", \"action\": " + json(rule.action().text()) + ",");
    append("\"on\": " + (on.size() == 1 ? on.get(0) : on) + ",", 3);
    List<String> globs = rule.match().stream().map(PolicyText::json).toList();
    String match = "\"match\": " + (globs.size() == 1 ? globs.get(0) : globs) + "},";
    if (globs.size() == 1 || match.length() + 3 <= WIDTH) {
      append(match, 3);
      return;
    }
    body.add("   \"match\": [" + globs.get(0) + ",");
    for (int i = 1; i < globs.size(); i++) {
      append(globs.get(i) + (i + 1 < globs.size() ? "," : "]},"), 13);
    }
  }

  /** To the last line if there is room. */
  private void append(String text, int indent) {
    String joined = body.get(body.size() - 1) + " " + text;
    if (joined.length() <= WIDTH) {
      body.set(body.size() - 1, joined);
    } else {
      body.add(" ".repeat(indent) + text);
    }
  }

  private static String json(String text) {
    return SafeText.ofJson(CanonicalJson.of(text));
  }
}
