package dev.runtrail.log;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A {@link Glob} that has no groups. */
public final class GlobChoice {
  /** {@code **} as one character, so that expanding a group cannot join two stars into it. */
  static final char DEEP = '\0';

  private enum Match {
    YES,
    NO,
    /** No shorter rest of the text can match either, so earlier stars need not try. */
    NEVER
  }

  private final String glob;
  private @Nullable List<String> literals;
  private @Nullable String ending;
  private @Nullable String spelled;

  /** Takes text that {@link Glob} has checked and marked. */
  GlobChoice(String glob) {
    this.glob = glob;
  }

  public boolean matches(String text) {
    return text.endsWith(ending()) && match(0, text, 0) == Match.YES;
  }

  /** False only if no text that starts like this can match. */
  public boolean mayMatchAfter(String start) {
    return match(0, start, 0) != Match.NO;
  }

  /** The plain text before, between and after the wildcards. */
  public List<String> literals() {
    List<String> known = literals;
    if (known == null) {
      known = List.copyOf(split());
      literals = known;
    }
    return known;
  }

  /** With other plain text for so many of its first characters. */
  public GlobChoice withStart(int length, String start) {
    int rest = 0;
    for (int i = 0; i < length; i++) {
      rest = next(glob, rest);
    }
    return new GlobChoice(Glob.quote(start).concat(glob.substring(rest)));
  }

  /** For text that went through {@link Glob#lowerCase}. */
  public GlobChoice lowerCase() {
    String lower = Glob.lowerCase(glob);
    return lower.equals(glob) ? this : new GlobChoice(lower);
  }

  @Override
  public String toString() {
    String text = spelled;
    if (text == null) {
      text = spell();
      spelled = text;
    }
    return text;
  }

  /** The index after the character, escape or class at {@code i}; 0 if a class has no end. */
  static int next(String glob, int i) {
    char c = glob.charAt(i);
    return c == '[' ? glob.indexOf(']', i + 2) + 1 : c == '\\' ? i + 2 : i + 1;
  }

  /** Tells most texts apart without a search. */
  private String ending() {
    String known = ending;
    if (known == null) {
      known = literals().get(literals().size() - 1);
      ending = known;
    }
    return known;
  }

  private List<String> split() {
    List<String> pieces = new ArrayList<>();
    char[] piece = new char[glob.length()];
    int length = 0;
    for (int i = 0; i < glob.length(); i = next(glob, i)) {
      char c = glob.charAt(i);
      if (c != '*' && c != '?' && c != '[' && c != DEEP) {
        piece[length++] = c == '\\' ? glob.charAt(i + 1) : c;
      } else {
        pieces.add(new String(piece, 0, length));
        length = 0;
      }
    }
    pieces.add(new String(piece, 0, length));
    return pieces;
  }

  private String spell() {
    StringBuilder text = new StringBuilder();
    int copied = 0;
    boolean afterStar = false;
    for (int i = 0; i < glob.length(); i = next(glob, i)) {
      char c = glob.charAt(i);
      if (c == DEEP || (c == '*' && afterStar)) {
        text.append(glob.substring(copied, i)).append(c == DEEP ? "**" : "");
        copied = i + 1;
      }
      afterStar = c == '*';
    }
    return text.append(glob.substring(copied)).toString();
  }

  private Match match(int g, String text, int t) {
    for (; g < glob.length(); g = next(glob, g), t++) {
      if (glob.charAt(g) == '*' || glob.charAt(g) == DEEP) {
        return matchStar(g, text, t);
      } else if (t == text.length()) {
        return Match.NEVER;
      } else if (!matchesOne(g, text.charAt(t))) {
        return Match.NO;
      }
    }
    return t == text.length() ? Match.YES : Match.NO;
  }

  private Match matchStar(int g, String text, int from) {
    boolean crossesFolders = glob.charAt(g) == DEEP;
    char next = g + 1 < glob.length() ? glob.charAt(g + 1) : '*';
    boolean isPlain = next != DEEP && "*?[\\".indexOf(next) < 0;
    for (int t = from; t <= text.length(); t++) {
      boolean differs = isPlain && t < text.length() && text.charAt(t) != next;
      Match rest = differs ? Match.NO : match(g + 1, text, t);
      if (rest != Match.NO) {
        return rest;
      } else if (!crossesFolders && t < text.length() && text.charAt(t) == '/') {
        return Match.NO;
      }
    }
    return Match.NEVER;
  }

  private boolean matchesOne(int g, char c) {
    return switch (glob.charAt(g)) {
      case '?' -> c != '/';
      case '\\' -> c == glob.charAt(g + 1);
      case '[' -> c != '/' && inClass(glob.substring(g + 1, next(glob, g) - 1), c);
      default -> c == glob.charAt(g);
    };
  }

  private static boolean inClass(String members, char c) {
    boolean negated = members.startsWith("!");
    for (int i = negated ? 1 : 0; i < members.length(); i++) {
      char low = members.charAt(i);
      if (i + 2 < members.length() && members.charAt(i + 1) == '-') {
        i += 2;
      }
      if (low <= c && c <= members.charAt(i)) {
        return !negated;
      }
    }
    return negated;
  }
}
