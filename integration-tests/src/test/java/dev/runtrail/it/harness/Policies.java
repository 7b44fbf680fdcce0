package dev.runtrail.it.harness;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Policy files for tests. */
public final class Policies {
  private Policies() {}

  /**
   * Each rule is {@code name action on glob...}, where {@code on} may hold commas. A backslash
   * keeps a space inside a glob.
   */
  public static Path write(Path scratch, String... rules) throws IOException {
    String json =
        Stream.of(rules).map(Policies::json).collect(joining(",\n", "{\"rules\": [\n", "]}\n"));
    return Files.writeString(scratch.toRealPath().resolve("policy.json"), json);
  }

  /** The agent's option for such a file. */
  public static String option(Path scratch, String... rules) throws IOException {
    return "policy=" + write(scratch, rules);
  }

  private static String json(String rule) {
    String[] words = rule.split(" ", 4);
    String globs = words[3].replaceAll("(?<!\\\\) ", "\", \"").replace("\\ ", " ");
    return "{\"name\": \"%s\", \"action\": \"%s\", \"on\": [\"%s\"], \"match\": [\"%s\"]}"
        .formatted(words[0], words[1], words[2].replace(",", "\", \""), globs);
  }
}
