package dev.runtrail.capture;

import static dev.runtrail.capture.OptionKey.CAPTURE;
import static dev.runtrail.capture.OptionKey.HASH_KEY;
import static dev.runtrail.capture.OptionKey.ON_ERROR;
import static dev.runtrail.capture.OptionKey.POLICY;
import static dev.runtrail.capture.OptionKey.POLICY_HASH;
import static dev.runtrail.capture.OptionKey.REDACT;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The agent's options, checked. Null stands for the default. Whatever makes wrong ones throws
 * {@link IllegalArgumentException} with a message for the user.
 */
public final class Options {
  public static final Options DEFAULTS = new Options(Map.of());

  /** The value of {@code hashKey} that turns keyed hashes off. */
  public static final String NO_KEY = "none";

  /** The value of {@code capture} that writes a replay bundle. */
  public static final String FULL = "full";

  private static final String CONTINUE = "continue";

  private final Map<OptionKey, List<String>> given;
  private final @Nullable Parent parent;

  Options(Map<OptionKey, List<String>> given) {
    this.given = given;
    this.parent = Parent.parse(one(OptionKey.PARENT));
    requireEither(ON_ERROR, "fail", CONTINUE);
    if (policyHash() != null && policy() == null) {
      throw new IllegalArgumentException(POLICY_HASH + " needs a " + POLICY);
    }
    requireEither(CAPTURE, "hashes", FULL);
    if (!redact().isEmpty() && !capturesPayloads() && replay() == null) {
      throw new IllegalArgumentException(
          REDACT + " needs " + CAPTURE + "=" + FULL + ": without a bundle, no content is stored");
    }
    for (String pointer : redact()) {
      if (!pointer.matches("/(?:[^~]|~[01])*+")) {
        throw new IllegalArgumentException(
            REDACT + " needs a JSON pointer such as /user/email, not '" + pointer + "'");
      }
    }
  }

  /** An option that needs another must come after it. */
  public Options with(OptionKey key, @Nullable String value) {
    return withAll(key, value == null ? List.of() : List.of(value));
  }

  public Options withAll(OptionKey key, List<String> values) {
    Map<OptionKey, List<String>> changed = new HashMap<>(given);
    changed.put(key, List.copyOf(values));
    return new Options(changed);
  }

  public @Nullable String dir() {
    return one(OptionKey.DIR);
  }

  public @Nullable String workspace() {
    return one(OptionKey.WORKSPACE);
  }

  public List<String> watch() {
    return all(OptionKey.WATCH);
  }

  public @Nullable String hashKey() {
    return is(HASH_KEY, NO_KEY) ? NO_KEY : one(HASH_KEY);
  }

  public boolean continuesOnError() {
    return is(ON_ERROR, CONTINUE);
  }

  public @Nullable String launch() {
    return one(OptionKey.LAUNCH);
  }

  public @Nullable String witness() {
    return one(OptionKey.WITNESS);
  }

  public @Nullable String runWitness() {
    return one(OptionKey.RUN_WITNESS);
  }

  public boolean hasWitness() {
    return witness() != null || runWitness() != null;
  }

  public @Nullable String policy() {
    return one(POLICY);
  }

  public @Nullable String policyHash() {
    return one(POLICY_HASH);
  }

  public boolean capturesPayloads() {
    return is(CAPTURE, FULL);
  }

  public List<String> redact() {
    return all(REDACT);
  }

  public @Nullable String replay() {
    return one(OptionKey.REPLAY);
  }

  public @Nullable Parent parent() {
    return parent;
  }

  List<String> all(OptionKey key) {
    return List.copyOf(given.getOrDefault(key, List.of()));
  }

  private @Nullable String one(OptionKey key) {
    List<String> values = all(key);
    return values.isEmpty() ? null : values.get(0);
  }

  private boolean is(OptionKey key, String word) {
    return word.equalsIgnoreCase(one(key));
  }

  private void requireEither(OptionKey key, String first, String second) {
    String value = one(key);
    if (value != null && !is(key, first) && !is(key, second)) {
      throw new IllegalArgumentException(
          key + " must be " + first + " or " + second + ", not " + value.toLowerCase(Locale.ROOT));
    }
  }
}
