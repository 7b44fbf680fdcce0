package dev.runtrail.capture;

/** The names of the agent's options, in the order in which they are written. */
public enum OptionKey {
  DIR("dir"),
  WORKSPACE("workspace"),
  WATCH("watch"),
  HASH_KEY("hashKey"),
  ON_ERROR("onError"),
  /** A label for the log, by which {@code run} tells its own JVMs from others. */
  LAUNCH("launch"),
  WITNESS("witness"),
  /** The socket of {@code run} itself, which a JVM uses if and while it can. */
  RUN_WITNESS("runWitness"),
  POLICY("policy"),
  /** The SHA-256 that the policy must have, so that no child JVM gets an edited one. */
  POLICY_HASH("policyHash"),
  CAPTURE("capture"),
  REDACT("redact"),
  /** The scratch folder of {@code runtrail replay}, which the JVM must stay in. */
  REPLAY("replay"),
  /** Set by a recorded JVM, for the JVMs below one of its commands. */
  PARENT("parent");

  private final String text;

  OptionKey(String text) {
    this.text = text;
  }

  boolean repeats() {
    return this == WATCH || this == REDACT;
  }

  @Override
  public String toString() {
    return text;
  }
}
