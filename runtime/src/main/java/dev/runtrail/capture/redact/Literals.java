package dev.runtrail.capture.redact;

import dev.runtrail.log.Marker;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * Passwords in commands, printed headers and configuration. They need not look random, so the words
 * around one must show that it is a value and not code.
 */
final class Literals {
  private static final List<String> SCHEMES = List.of("Bearer ", "bearer ", "Basic ", "token ");
  private static final String NEVER_INSIDE = "\"'`<>\\,;&|(){}[]";

  /** A longer one is no password, and is left to the rule for keys. */
  private static final int LONGEST = 8 << 10;

  private static final String NOUN = "(?:password|passwd|secret|token|key)s?";

  /** A usage line's capitals, or a variable such as {@code $KEY} or {@code settings.api_key}. */
  private static final Pattern VARIABLE =
      Pattern.compile("[A-Z_-]++|[$%=*@:-].*+|(?i)[\\w.]*[._]" + NOUN);

  /** A name for a secret, such as {@code Ed25519Key}. People choose such passwords too. */
  private static final Pattern NAME = Pattern.compile("(?i)[\\w.-]*" + NOUN);

  private Literals() {}

  /** Looks at the colon or equals sign after a name, and says whether a secret follows. */
  static boolean setting(Spotter spotter, CredentialName name, int nameEnd, int separator) {
    Decoded view = spotter.view;
    int start = spotter.skip(separator + 1, c -> c == ' ');
    String label = view.slice(CredentialName.start(view, nameEnd), nameEnd);
    String lowerCase = label.toLowerCase(Locale.ROOT);
    boolean isTokenOption = lowerCase.matches("-.*(token|secret)");
    if (lowerCase.endsWith("cookie") && view.at(separator) == ':') {
      return cookies(spotter, start, lowerCase.equals("set-cookie"));
    } else if (name == CredentialName.POSSIBLE && !isTokenOption) {
      return false;
    }
    boolean isQuoted = isQuote(view.at(start));
    start += isQuoted ? 1 : 0;
    if (lowerCase.endsWith("authorization")) {
      for (String scheme : SCHEMES) {
        if (view.has(start, scheme)) {
          return take(spotter, start + scheme.length(), false);
        }
      }
      return false;
    }
    boolean isTight = view.at(separator) == '=' && separator == nameEnd && start <= separator + 2;
    if (isTight && (label.startsWith("-") || label.chars().noneMatch(Character::isLowerCase))) {
      return take(spotter, start, false);
    }
    boolean isHeader = label.indexOf('-') > 0;
    return (isQuoted || isHeader || endsLine(view, end(spotter, start)))
        && take(spotter, start, true);
  }

  /** Looks at the first dash of an option, in a shell's line or among a command's words in JSON. */
  static void option(Spotter spotter, int dash) {
    Decoded view = spotter.view;
    int nameEnd = spotter.skip(dash, Bytes::isWord);
    int start = nextWord(view, nameEnd);
    if (start == nameEnd) {
      return;
    }
    start += isQuote(view.at(start)) ? 1 : 0;
    CredentialName name = CredentialName.before(view, nameEnd);
    if (name == CredentialName.POSSIBLE && !view.slice(dash, nameEnd).endsWith("token")) {
      KeyShapes.token(spotter, start, true);
    } else if (name != null && !take(spotter, start, true)) {
      KeyShapes.token(spotter, start, true);
    }
  }

  /** Past the space or the JSON that ends a word, if either does. */
  static int nextWord(Decoded view, int end) {
    return end + (view.has(end, "\",\"") ? 3 : view.at(end) == ' ' ? 1 : 0);
  }

  /** Looks at what may end an XML tag, and returns where to go on. */
  static int element(Spotter spotter, int tagEnd) {
    Decoded view = spotter.view;
    CredentialName name = CredentialName.before(view, tagEnd);
    if (name != null
        && view.at(CredentialName.start(view, tagEnd) - 1) == '<'
        && view.has(end(spotter, tagEnd + 1), "</")) {
      if (name == CredentialName.POSSIBLE) {
        KeyShapes.token(spotter, tagEnd + 1, true);
      } else {
        take(spotter, tagEnd + 1, false);
      }
    }
    return tagEnd;
  }

  /** What follows the first pair of a {@code Set-Cookie} are its attributes. */
  private static boolean cookies(Spotter spotter, int from, boolean onlyFirst) {
    boolean found = false;
    for (int at = from; ; at += 2) {
      int equals = spotter.skip(at, c -> c != '=' && isInside(c));
      if (spotter.view.at(equals) != '=') {
        return found;
      }
      found |= take(spotter, equals + 1, true);
      at = end(spotter, equals + 1);
      if (onlyFirst || !spotter.view.has(at, "; ")) {
        return found;
      }
    }
  }

  static boolean take(Spotter spotter, int start, boolean couldBeCode) {
    Decoded view = spotter.view;
    int end = end(spotter, start);
    if (end - start >= LONGEST || "([{".indexOf(view.at(end)) >= 0) {
      return false;
    }
    end -= end > start && view.at(end - 1) == '.' ? 1 : 0;
    String value = spotter.unknownPart(view.slice(start, end));
    boolean isSecret =
        Secrets.isDistinctive(value)
            && (!couldBeCode
                || (value.chars().anyMatch(Bytes::isDigit) && !NAME.matcher(value).matches()))
            && !VARIABLE.matcher(value).matches()
            && !WatchFiles.isPlace(value)
            && !Spotter.isStandIn(value);
    if (isSecret) {
      spotter.found(start, end);
    }
    return isSecret;
  }

  /** A replayed host has markers inside its values. */
  static int end(Spotter spotter, int start) {
    int end = start;
    while (end - start < LONGEST
        && (isInside(spotter.view.at(end)) || isMarker(spotter.view, end))) {
      end += spotter.view.at(end) == '[' ? Marker.LENGTH : 1;
    }
    return end;
  }

  private static boolean isMarker(Decoded view, int at) {
    return view.at(at + Marker.LENGTH - 1) == ']' && Marker.is(view.slice(at, at + Marker.LENGTH));
  }

  /** In JSON, a text's last line ends with a quote. */
  private static boolean endsLine(Decoded view, int at) {
    return view.at(at) < ' ' || view.at(at) == '"' || view.has(at, " #");
  }

  static boolean isInside(int c) {
    return c > ' ' && NEVER_INSIDE.indexOf(c) < 0;
  }

  static boolean isQuote(int c) {
    return c == '"' || c == '\'';
  }
}
