package dev.runtrail.provider;

/**
 * What a glance at an event's text says about parsing it. A model can write any word into an event,
 * so a word may be a reason to parse it, but never a reason not to.
 */
enum Interest {
  NONE,
  /** It holds only running totals, which the next such event repeats. */
  IF_LATEST,
  NOW;

  static Interest nowIfAny(String event, String... words) {
    for (String word : words) {
      if (event.contains(word)) {
        return NOW;
      }
    }
    return NONE;
  }
}
