package dev.runtrail.capture.witness;

/**
 * The words between a JVM and its witness, one message a line. The JVM sends its greeting, then
 * lines of its log, or an empty line to ask whether the witness is still there.
 */
public final class Protocol {
  /** Followed by the run id and a secret, which a later connection for that run must repeat. */
  public static final String GREETING = "runtrail-witness 1 ";

  public static final int SECRET_DIGITS = 32;

  /** Followed by how many bytes of the log the witness holds. */
  public static final String STORED = "ok ";

  /** Followed by a signed checkpoint in Base64. */
  public static final String NOTE = "note ";

  /** Followed by a reason, after which the witness hangs up. */
  public static final String REFUSED = "no ";

  private Protocol() {}
}
