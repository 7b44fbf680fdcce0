package dev.runtrail.capture.redact;

import dev.runtrail.capture.carry.SecretValues;
import dev.runtrail.log.Marker;
import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;

/** Finds credentials by their names and shapes, in the part of a text that is in view. */
final class Spotter {
  /** So much of a value is always in view, and only of a JSON string is more looked at. */
  static final int LONGEST_VALUE = 32 << 10;

  private static final String NOUN = "(?:pass(?:word|wd)?|secret|token|key)";
  private static final Pattern STAND_IN =
      Pattern.compile(
          "(?i)string|str|text|true|false|null|none|required|optional|[*.x]++|%\\w|\\{\\w*+}|\\$\\w++"
              + "|(?:(?:api|access|refresh|client|new|old|current|confirm|secret|private|auth|my)[_-]?)?"
              + NOUN
              + "|(?-i:[A-Z_]{1,60}_(?:PASSWORD|SECRET|TOKEN|KEY))|(?=\\S*+ )(?=.{0,80}"
              + NOUN
              + ")[a-z .,:!?'-]++");

  /** Whether anything may start with a pair of bytes. */
  private static final boolean[] OPENINGS = new boolean[1 << 16];

  static {
    Arrays.fill(OPENINGS, ':' << 8, (':' + 1) << 8, true);
    Arrays.fill(OPENINGS, '=' << 8, ('=' + 1) << 8, true);
    Arrays.fill(OPENINGS, '>' << 8, ('>' + 1) << 8, true);
    for (char letter : ShortOptions.LETTERS.toCharArray()) {
      OPENINGS['-' << 8 | letter] = true;
    }
    for (String prefix : KeyShapes.PREFIXES) {
      OPENINGS[prefix.charAt(0) << 8 | prefix.charAt(1)] = true;
    }
  }

  final Decoded view;

  /** Whether the text is itself a message, so that its own members are no examples or labels. */
  final boolean isMessage;

  /** Whether the text is a form from its first byte. */
  final boolean isForm;

  /** Whether a secret string was still going on where the view ends. */
  boolean ranOut;

  private final Secrets secrets;
  private final Edits edits;
  private final long base;

  Spotter(
      Decoded view, boolean isMessage, boolean isForm, Secrets secrets, Edits edits, long base) {
    this.view = view;
    this.isMessage = isMessage;
    this.isForm = isForm;
    this.secrets = secrets;
    this.edits = edits;
    this.base = base;
  }

  /** A placeholder, a label or a type, as source code and documentation have them. */
  static boolean isStandIn(String value) {
    return STAND_IN.matcher(value).matches() || SecretValues.isPlaceholder(value);
  }

  /** Judges only what is not known yet, which is the same for a replayed host. */
  boolean isKeyLike(String value) {
    return KeyShapes.isKeyLike(value) && KeyShapes.isKeyLike(unknownPart(value));
  }

  String unknownPart(String value) {
    return Marker.ANY.matcher(secrets.replaceKnown(value)).replaceAll("");
  }

  /** Looks at whatever starts in a range of the decoded text. */
  void search(int from, int to) {
    for (int at = opening(from, to); at < to; ) {
      int next =
          switch (view.text[at]) {
            case ':' -> view.has(at, "://") ? Parameters.userInfo(this, at) : Members.at(this, at);
            case '=' -> Parameters.at(this, at);
            case '>' -> Literals.element(this, at);
            default -> Bytes.isWord(view.at(at - 1)) ? at : word(at);
          };
      at = opening(Math.max(next, at + 1), to);
    }
  }

  /** A value that is its own text in the view. */
  void found(int from, int to) {
    found(view.start(from), view.end(to - 1), view.slice(from, to), "", true);
  }

  /** A value in the raw bytes, whose marker needs {@code quote} around it. */
  void found(int start, int end, String value, String quote, boolean learns) {
    if (start < end && !edits.covers(base + start)) {
      String markers = learns ? secrets.conceal(value) : secrets.hide(value);
      edits.add(base + start, base + end, quote + markers + quote);
    }
  }

  int skip(int from, IntPredicate wanted) {
    int at = from;
    while (at < view.length && at - from < LONGEST_VALUE && wanted.test(view.at(at))) {
      at++;
    }
    return at;
  }

  private int word(int start) {
    if (view.at(start) == '-') {
      Literals.option(this, start);
      ShortOptions.at(this, start);
    }
    return KeyShapes.at(this, start);
  }

  private int opening(int from, int to) {
    byte[] text = view.text;
    int end = Math.min(to, view.length - 1);
    for (int at = from; at < end; at++) {
      if (OPENINGS[(text[at] & 0xff) << 8 | (text[at + 1] & 0xff)]) {
        return at;
      }
    }
    return to;
  }
}
