package dev.runtrail.capture.carry;

import java.util.HashSet;
import java.util.Set;

/**
 * What one search has matched so far, and which files it takes to be quoted.
 *
 * <p>Related files share short passages, so one counts only where known text makes up much of the
 * JSON string around it, as in a tool's result. A long passage counts anywhere.
 */
final class Matches {
  private static final int FEWEST_PRINTS = 2;
  private static final int SHORT_LETTERS = 64;
  private static final int LONG_LETTERS = 256;

  /** Of a string's letters, one in this many must be known. */
  private static final int SHARE = 4;

  /** A passage ends after this many times the usual distance between a file's fingerprints. */
  private static final int LONGEST_PAUSE = 5;

  final LongSet prints = new LongSet(0);

  // Files are known by their hashes here, so that copies count alike.
  private final Set<String> quoted = new HashSet<>();
  private final Set<String> brieflyInString = new HashSet<>();
  private String passageOf = "";
  private long passageLetters;
  private long pauseLetters;
  private long stringLetters;
  private long knownLetters;

  /** Counts one more of the request's fingerprints, known or not. */
  void step() {
    pauseLetters += Sampler.NARROWEST;
    stringLetters += Sampler.NARROWEST;
  }

  /** The last fingerprint is text that only files with this one's content have. */
  void ownedBy(Source source) {
    boolean goesOn =
        source.hash.equals(passageOf) && pauseLetters <= (long) LONGEST_PAUSE * source.spacing;
    passageOf = source.hash;
    passageLetters = (goesOn ? passageLetters : 0) + source.spacing;
    pauseLetters = 0;
    knownLetters += source.spacing;
    if (passageLetters >= Math.max(SHORT_LETTERS, FEWEST_PRINTS * source.spacing)) {
      (passageLetters >= LONG_LETTERS ? quoted : brieflyInString).add(passageOf);
    }
  }

  void endOfString() {
    if (knownLetters * SHARE >= stringLetters) {
      quoted.addAll(brieflyInString);
    }
    brieflyInString.clear();
    stringLetters = 0;
    knownLetters = 0;
  }

  boolean quotes(Source source) {
    return quoted.contains(source.hash);
  }
}
