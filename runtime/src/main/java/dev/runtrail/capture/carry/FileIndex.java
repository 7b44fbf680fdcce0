package dev.runtrail.capture.carry;

import dev.runtrail.capture.carry.Prints.Kind;
import org.jspecify.annotations.Nullable;

/**
 * The fingerprints of the files read so far. An entry is a fingerprint, its kind and its file's id.
 */
final class FileIndex {
  /** A fingerprint that this many files have is boilerplate, and is not kept for more. */
  private static final int MOST_OWNERS = 8;

  /** Marks text that came into its file during the run, and so may be a copy. */
  private static final int NEW = 1 << (Kind.SHIFT - 1);

  private static final int ID = NEW - 1;

  /** A set is between a quarter and half full. */
  private static final int ENTRY_BYTES = 4 * Long.BYTES;

  private static final int SOURCE_BYTES = 500;

  private static final int SIEVE_BITS = 22;

  private final long room;
  private final Labels labels;
  private final LongSet entries = new LongSet(0, /* salt= */ 0);
  private final Sources sources;

  /** Restricted files have places of their own, so that no others can crowd them out. */
  private final long[] owners = new long[2 * MOST_OWNERS];

  private final int[] places = new int[Sampler.BATCH];

  /** Spares most of a request's fingerprints the look-up. Null until a file is known. */
  private @Nullable Sieve sieve;

  private boolean forgotSome;

  FileIndex(long room, Sources sources, Labels labels) {
    this.sources = sources;
    this.labels = labels;
    this.room = room;
  }

  synchronized boolean forgotSome() {
    return forgotSome;
  }

  synchronized void add(Version version, Prints prints) {
    long[] all = prints.toArray();
    long needed = (long) all.length * ENTRY_BYTES;
    if (needed > room / 2) {
      forgotSome = true;
      labels.lost(version.path());
      return;
    }
    while (used() + needed > room && sources.size() > 0) {
      forgetOldest();
    }
    Source source = sources.admit(version.path(), version.hash());
    source.isWatched = version.isWatched();
    source.hash = version.hash();
    source.size = version.size();
    source.spacing = prints.spacing;
    source.indexed = new Source.Counts();
    entries.prefetch(all, all.length);
    Sieve known = sieve == null ? new Sieve(SIEVE_BITS) : sieve;
    sieve = known;
    for (long print : all) {
      known.add(print);
    }
    for (long print : all) {
      if (keep((print & ~(long) (NEW | ID)) | source.id, source, version.isNew())) {
        source.indexed.add(Kind.of(print));
      }
    }
  }

  /** False if too many files have the fingerprint already. */
  private boolean keep(long entry, Source source, boolean isNew) {
    int found = entries.withKey(entry, owners);
    int rivals = 0;
    for (int i = 0; i < found; i++) {
      if ((owners[i] & ~(long) NEW) == entry) {
        return true;
      }
      rivals += sourceOf(owners[i]).isRestricted == source.isRestricted ? 1 : 0;
    }
    if (rivals < MOST_OWNERS) {
      entries.add(isNew ? entry | NEW : entry);
    }
    return rivals < MOST_OWNERS;
  }

  /** Looks up the next of a request's fingerprints, and overwrites them. */
  synchronized void sift(long[] prints, int count, Matches matches) {
    Sieve known = sieve;
    int left = 0;
    for (int i = 0; known != null && i < count; i++) {
      long print = prints[i];
      prints[left] = print;
      places[left] = i + 1;
      left += known.passes(print);
    }
    entries.prefetch(prints, left);
    int passed = 0;
    for (int i = 0; i < left; i++) {
      matches.step(places[i] - passed);
      passed = places[i];
      lookUp(prints[i], matches);
    }
    matches.step(count - passed);
  }

  private void lookUp(long print, Matches matches) {
    int found = entries.withKey(print, owners);
    if (found > 0 && matches.prints.add(print | 1)) {
      count(found, matches);
    }
    boolean isShared = !areCopies(found) && !isRestrictedText(found);
    for (int owner = 0; owner < found && !(isShared && found >= MOST_OWNERS); owner++) {
      if (Kind.of(owners[owner]) == Kind.TEXT) {
        matches.foundIn(sourceOf(owners[owner]), isShared);
      }
    }
  }

  /** Each fingerprint counts once, however often the request has it. */
  private void count(int found, Matches matches) {
    boolean isRestricted = isRestrictedText(found);
    Source.Counts[] sharers = new Source.Counts[found];
    for (int i = 0; i < found; i++) {
      sharers[i] = matches.countsOf(sourceOf(owners[i]));
      sharers[i].add(Kind.of(owners[i]));
      sharers[i].restricted += isRestricted && Kind.of(owners[i]) == Kind.TEXT ? 1 : 0;
    }
    if (found > 1 && Kind.of(owners[0]) == Kind.TEXT) {
      matches.shared.add(sharers);
    }
  }

  /** Under this lock, since a source changes when its file is read again. */
  synchronized void judge(Matches matches, Findings findings) {
    matches.judge(findings);
  }

  /** Whether a restricted file has the text, and no other had it before the run. */
  private boolean isRestrictedText(int found) {
    boolean isRestricted = false;
    for (int i = 0; i < found; i++) {
      if (sourceOf(owners[i]).isRestricted) {
        isRestricted = true;
      } else if ((owners[i] & NEW) == 0) {
        return false;
      }
    }
    return isRestricted;
  }

  private boolean areCopies(int found) {
    boolean equal = true;
    for (int i = 1; i < found && equal; i++) {
      equal = sourceOf(owners[i]).hash.equals(sourceOf(owners[0]).hash);
    }
    return equal;
  }

  private Source sourceOf(long entry) {
    return sources.get((int) entry & ID);
  }

  private long used() {
    return (long) entries.size() * ENTRY_BYTES + (long) sources.size() * SOURCE_BYTES;
  }

  private void forgetOldest() {
    forgotSome = true;
    sources.forgetOldest();
    entries.removeIf(entry -> !sources.has((int) entry & ID));
    Sieve rest = new Sieve(SIEVE_BITS);
    entries.forEach(rest::add);
    sieve = rest;
  }
}
