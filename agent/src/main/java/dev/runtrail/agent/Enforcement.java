package dev.runtrail.agent;

import dev.runtrail.capture.Options;
import dev.runtrail.capture.file.DiskPaths;
import dev.runtrail.capture.guard.Rule;
import dev.runtrail.capture.guard.Rules;
import dev.runtrail.policy.Anchors;
import dev.runtrail.policy.Policy;
import dev.runtrail.policy.PolicyFile;
import java.nio.file.Path;
import java.util.List;

/** The {@code policy} option's rules, behind one that keeps the policy and the logs unchanged. */
record Enforcement(Rules rules, String hash) {
  /** Throws {@link IllegalArgumentException} with a message for the user. */
  static Enforcement load(String given, Options options, Anchors anchors, Path dir, Path key) {
    Path path = DiskPaths.ofOption(given);
    PolicyFile file = PolicyFile.read(path);
    if (options.policyHash() != null && !options.policyHash().equalsIgnoreCase(file.hash())) {
      throw new IllegalArgumentException("the policy " + path + " has changed since it was given");
    }
    List<Rule> rules =
        file.guarding(DiskPaths.text(path), DiskPaths.text(key), DiskPaths.text(dir));
    return new Enforcement(new Policy(rules, anchors), file.hash());
  }
}
