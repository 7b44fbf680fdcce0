package dev.runtrail.capture.file;

/** How much of a file a snapshot keeps. Only the text costs memory. */
enum Detail {
  HASH,
  /** Also makes the content recognisable in requests. */
  FINGERPRINTS,
  LINE_COUNT,
  TEXT;

  /** The least from which the lines changed since {@code before} can be counted. */
  static Detail toCompareWith(Snapshot before) {
    return before.text() == null ? HASH : before.textBytes() == 0 ? LINE_COUNT : TEXT;
  }
}
