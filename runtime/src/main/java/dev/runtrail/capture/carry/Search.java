package dev.runtrail.capture.carry;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Looks for known files in one stream of text. It holds only hashes and the last few letters. */
final class Search implements Letters.Sink {
  final Letters text = new Letters(this);

  private final FileIndex files;
  private final Needles needles;
  private final Sampler sampler = new Sampler(Sampler.NARROWEST, this::sampled);
  private final Matches matches = new Matches();
  private final Set<Needles.Secret> secrets = new HashSet<>();

  /** Looked up together, under one lock. */
  private final long[] prints = new long[128];

  private final byte[] ring = new byte[Needles.LONGEST];
  private int printCount;
  private long seen;
  private long lastEight;

  Search(FileIndex files, Needles needles) {
    this.files = files;
    this.needles = needles;
  }

  @Override
  public void accept(byte[] letters, int from, int to, boolean isLineNumber) {
    sampler.accept(letters, from, to, isLineNumber);
    long[] filter = needles.filter();
    if (filter != null) {
      findSecrets(filter, letters, from, to);
    }
  }

  @Override
  public void endOfString() {
    if (printCount > 0) {
      sift();
    }
    matches.endOfString();
  }

  Findings finish() {
    text.endLine();
    endOfString();
    Findings findings = new Findings();
    files.judge(matches, findings);
    Map<String, Long> sums = new HashMap<>();
    for (Needles.Secret secret : secrets) {
      long sum = sums.merge(secret.path(), (long) secret.bytes(), Long::sum);
      findings.add(secret.path(), Math.min(sum, secret.fileSize()), true);
    }
    return findings;
  }

  private void findSecrets(long[] filter, byte[] letters, int from, int to) {
    long recent = lastEight;
    long count = seen;
    for (int at = from; at < to; at++) {
      ring[(int) count++ & (Needles.LONGEST - 1)] = letters[at];
      recent = recent << Byte.SIZE | (letters[at] & 0xff);
      int bit = Needles.bit(Needles.ending(recent));
      if ((filter[bit >>> 6] & (1L << bit)) != 0) {
        needles.match(Needles.ending(recent), ring, count, secrets);
      }
    }
    lastEight = recent;
    seen = count;
  }

  private void sampled(long print) {
    prints[printCount++] = print;
    if (printCount == prints.length) {
      sift();
    }
  }

  private void sift() {
    files.sift(prints, printCount, matches);
    printCount = 0;
  }
}
