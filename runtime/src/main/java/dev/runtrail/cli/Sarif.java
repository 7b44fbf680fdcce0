package dev.runtrail.cli;

import dev.runtrail.log.CanonicalJson;
import dev.runtrail.log.Release;
import dev.runtrail.log.SafeText;
import dev.runtrail.policy.PolicyFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** SARIF 2.1.0 with all that GitHub requires. A result points at its rule in the policy file. */
final class Sarif {
  private static final int LONGEST_TEXT = 1_000;
  private static final String HELP =
      "Run `runtrail check --policy FILE RUN` for each occurrence, and `runtrail report RUN` for all"
          + " that the run did.";

  record Result(String rule, boolean isError, String text, String fingerprint, long count) {
    Result again() {
      return new Result(rule, isError, text, fingerprint, count + 1);
    }
  }

  private final String uri;
  private final Map<String, Integer> lines;

  Sarif(Path path, PolicyFile policy) {
    this.uri = uri(path.normalize());
    this.lines = policy.lines();
  }

  /** In a message, braces mark an argument and brackets a link. */
  static String text(String recorded) {
    String safe = SafeText.of(recorded).replaceAll("[{}]", "$0$0").replaceAll("[\\[\\]]", "\\\\$0");
    int half = LONGEST_TEXT / 2;
    return safe.length() <= LONGEST_TEXT
        ? safe
        : safe.substring(0, half) + "…" + safe.substring(safe.length() - half);
  }

  String document(List<Result> results, long leftOut) {
    List<Object> rules = new ArrayList<>();
    results.stream().map(Result::rule).distinct().forEach(rule -> rules.add(rule(rule)));
    Object driver = object("name", "Runtrail", "version", Release.version(), "rules", rules);
    Object notice =
        object("level", "warning", "message", message(leftOut + " more findings were left out."));
    Object invocation =
        object(
            "executionSuccessful",
            true,
            "toolExecutionNotifications",
            leftOut == 0 ? List.of() : List.of(notice));
    Object run =
        object(
            "tool", object("driver", driver),
            "invocations", List.of(invocation),
            "results", results.stream().map(this::result).toList());
    return CanonicalJson.of(
        object(
            "$schema", "https://json.schemastore.org/sarif-2.1.0.json",
            "version", "2.1.0",
            "runs", List.of(run)));
  }

  private Object rule(String name) {
    Object description =
        message(text(lines.containsKey(name) ? "A run broke the rule " + name : describe(name)));
    return object(
        "id", SafeText.of(name),
        "shortDescription", description,
        "fullDescription", description,
        "help", message(HELP),
        "properties", object("tags", List.of("security")));
  }

  private static String describe(String name) {
    return switch (name) {
      case "runtrail:doubt" -> "Something could hide a violation";
      case "runtrail:broken-chain" -> "A log's chain is broken";
      case "runtrail:incomplete-log" -> "A log is incomplete";
      case "runtrail:evidence" -> "A run changed its policy or its logs, or tried to";
      default -> "A run was stopped by the rule " + name;
    };
  }

  private Object result(Result result) {
    long line = lines.getOrDefault(result.rule, 1);
    Object region = object("startLine", line, "startColumn", 1L, "endLine", line, "endColumn", 2L);
    Object place = object("artifactLocation", object("uri", uri), "region", region);
    String more = result.count == 1 ? "" : ", and " + (result.count - 1) + " more like it";
    return object(
        "ruleId", SafeText.of(result.rule),
        "level", result.isError ? "error" : "warning",
        "message", message(result.text + more),
        "locations", List.of(object("physicalLocation", place)),
        "occurrenceCount", result.count,
        "partialFingerprints", object("primaryLocationLineHash", result.fingerprint + ":1"));
  }

  /** Code scanning wants a path from the root of the repository. */
  private static String uri(Path file) {
    for (Path root = file.getParent(); root != null; root = root.getParent()) {
      if (Files.exists(root.resolve(".git"))) {
        return root.toUri().relativize(file.toUri()).toASCIIString().replace(":", "%3A");
      }
    }
    return file.toUri().toASCIIString();
  }

  private static Object message(String text) {
    return object("text", text);
  }

  private static Object object(Object... keysAndValues) {
    SortedMap<String, Object> members = new TreeMap<>();
    for (int i = 0; i < keysAndValues.length; i += 2) {
      members.put((String) keysAndValues[i], keysAndValues[i + 1]);
    }
    return members;
  }
}
