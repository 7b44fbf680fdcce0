package dev.runtrail.provider;

/** What a glance at an event's text says about parsing it. */
enum Interest {
  NONE,
  /** It holds only running totals, which the next such event repeats. */
  IF_LATEST,
  NOW;

  static Interest nowIf(boolean wanted) {
    return wanted ? NOW : NONE;
  }
}
