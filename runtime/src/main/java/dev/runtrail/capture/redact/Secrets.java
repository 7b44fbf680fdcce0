package dev.runtrail.capture.redact;

import dev.runtrail.capture.redact.Edits.Edit;
import dev.runtrail.log.Marker;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The values known to be secret. Thread-safe. */
final class Secrets {
  static final int LONGEST = 256 << 10;

  /** In bytes of needles, each of which takes about 17 of heap. */
  private static final int ROOM = 3 << 20;

  /** The rest is kept for the host's own credentials, so that no server can crowd them out. */
  private static final int ROOM_FOR_PAYLOADS = 2 << 20;

  private static final int SHORTEST_REMAINDER = 20;

  private final Dictionary dictionary;
  private final AtomicLong learnt;
  private final AtomicLong forgotten;
  private final int room;

  Secrets() {
    this(new Dictionary(), new AtomicLong(), new AtomicLong(), ROOM);
    dictionary.addAll(List.of(Occurrences.MARKER));
  }

  private Secrets(Dictionary dictionary, AtomicLong learnt, AtomicLong forgotten, int room) {
    this.dictionary = dictionary;
    this.learnt = learnt;
    this.forgotten = forgotten;
    this.room = room;
  }

  /** The same secrets, with less room to learn. */
  Secrets forPayloads() {
    return new Secrets(dictionary, learnt, forgotten, ROOM_FOR_PAYLOADS);
  }

  long learnt() {
    return learnt.get();
  }

  long forgotten() {
    return forgotten.get();
  }

  /** Counts a value that was replaced where it was found, and cannot be looked for elsewhere. */
  void forget() {
    forgotten.incrementAndGet();
  }

  void find(Decoded view, Occurrences.Sink sink) {
    Occurrences.find(dictionary, view, sink);
  }

  /** Whether a value is unlikely to turn up by chance, so that it can be replaced everywhere. */
  static boolean isDistinctive(String value) {
    if (value.length() >= 12 || value.length() < Needle.SHORTEST) {
      return value.length() >= 12 && hasSubstance(value);
    }
    boolean isMixed =
        value.chars().anyMatch(Bytes::isDigit) && value.chars().anyMatch(Bytes::isLetter);
    boolean isWord = value.chars().allMatch(c -> Bytes.isWord(c) && !Bytes.isDigit(c));
    return isMixed || (value.length() >= 8 && !isWord && hasSubstance(value));
  }

  /** What stands for a value, which is learnt if it is distinctive. */
  String conceal(String value) {
    return replacement(value, true);
  }

  /** The same for a value that is no secret anywhere else. */
  String hide(String value) {
    return replacement(value, false);
  }

  String replaceKnown(String text) {
    StringBuilder replaced = new StringBuilder();
    int done = 0;
    for (Edit edit : within(text)) {
      replaced.append(text, done, (int) edit.start()).append(edit.text());
      done = (int) edit.end();
    }
    return replaced.append(text, done, text.length()).toString();
  }

  void learn(String value) {
    learn(value, Marker.of(Bytes.of(value)));
  }

  void learn(String value, String marker) {
    if (isDistinctive(value) && !value.contains(Marker.START)) {
      remember("", value, marker);
    }
  }

  /** For a value that can be recognised only after its name. */
  void learnAfter(String name, String value) {
    remember(name, value, Marker.of(Bytes.of(value)));
  }

  /** The marker of a value that is one or has one already, or null. */
  @Nullable String markerOf(String value) {
    Needle needle = dictionary.get(Spellings.folded(value));
    boolean isWhole =
        needle != null && needle.kept() == 0 && !needle.isBase64() && !needle.marker().isEmpty();
    return needle != null && isWhole ? needle.marker() : Marker.is(value) ? value : null;
  }

  /**
   * A replayed host has markers where the recorded one had secrets. So a value that holds either
   * becomes a row of markers, one for each and one for each stretch between, which both can give.
   */
  private String replacement(String value, boolean learns) {
    String known = markerOf(value);
    if (known != null) {
      return known;
    }
    if (learns && JsonText.isIn(value)) {
      JsonText.values(value).forEach(this::conceal);
    }
    StringBuilder markers = new StringBuilder();
    int done = 0;
    for (Edit edit : within(value)) {
      markers
          .append(remainder(value.substring(done, (int) edit.start()), learns))
          .append(edit.text());
      done = (int) edit.end();
    }
    return done == 0 ? marker(value, learns) : markers + remainder(value.substring(done), learns);
  }

  /** Base64 is left out: what a replayed host encodes there cannot be told. */
  private List<Edit> within(String text) {
    Edits edits = new Edits();
    find(
        new Decoded(text),
        (start, end, marker, isBase64) -> {
          if (!isBase64) {
            edits.add(start, end, marker);
          }
        });
    return edits.take(0, text.length());
  }

  private String remainder(String text, boolean learns) {
    return hasSubstance(text)
        ? marker(text.strip(), learns && text.length() >= SHORTEST_REMAINDER)
        : "";
  }

  private String marker(String value, boolean learns) {
    String marker = Marker.of(Bytes.of(value));
    if (learns && !JsonText.isIn(value)) {
      learn(value, marker);
    }
    return marker;
  }

  private void remember(String name, String value, String marker) {
    if (value.length() > LONGEST || dictionary.size() >= room) {
      forgotten.addAndGet(markerOf(value) == null ? 1 : 0);
    } else if (dictionary.addAll(Spellings.of(name, value, marker))) {
      learnt.incrementAndGet();
    }
  }

  private static boolean hasSubstance(String text) {
    return text.chars().anyMatch(c -> Bytes.isLetter(c) || Bytes.isDigit(c) || c > 0x7f);
  }
}
