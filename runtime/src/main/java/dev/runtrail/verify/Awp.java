package dev.runtrail.verify;

/** What the writer and the verifier of the Agent World Protocol's audit format must agree on. */
public final class Awp {
  public static final String CLASS = "class";
  static final String TIME = "ts_mono_ns";
  static final String DIRECTION = "direction";
  static final String KIND = "kind";
  static final String BODY = "body";
  static final String PREV_HASH = "prev_hash";
  static final String METHOD = "method";
  static final String PARAMS = "params";
  public static final String CHANNEL = "channel_id";

  /** The class of a dataset. */
  public static final String DATASET = "dataset_export";

  /** The member of a header's body that names the run of which Runtrail made this export. */
  public static final String SOURCE = "x-runtrail.source";

  public static final String HEAD = "head";
  public static final String VERDICT = "verdict";

  static final String SEAL = "x-runtrail.export_seal";

  private Awp() {}

  /** An export's last line. All of it follows from the line before, so no edit of it can hide. */
  public static String seal(String previousTime, String previousHash) {
    String line =
        "{'ts_mono_ns':%s,'direction':'world','kind':'message',"
            + "'body':{'jsonrpc':'2.0','method':'%s','params':{}},'prev_hash':'%s'}";
    return line.replace('\'', '"').formatted(previousTime, SEAL, previousHash);
  }
}
