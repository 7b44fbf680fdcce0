package dev.runtrail.capture.redact;

import dev.runtrail.log.Marker;
import java.util.List;
import java.util.regex.Pattern;

/** Passwords after an option of one letter, whose meaning only the program's name tells. */
final class ShortOptions {
  /** {@code mayStandApart} is false where the option alone asks for the password. */
  private record Row(char letter, boolean mayStandApart, Pattern program) {
    Row(char letter, boolean mayStandApart, String names) {
      this(letter, mayStandApart, Pattern.compile("(?<![\\w.-])(?:" + names + ")[\\s\"]"));
    }
  }

  static final String LETTERS = "pPau";

  private static final List<Row> ROWS =
      List.of(
          new Row('p', false, "mysql[a-z]*+|mariadb(?:-[a-z]++)?|7z[arz]?|(?:un)?rar"),
          new Row('p', true, "sshpass|login|mongo(?:sh|dump|restore|import|export)?"),
          new Row('P', true, "(?:un)?zip|sqlcmd"),
          new Row('a', true, "redis-cli"));

  /** Its operands may be named like those programs, and it has {@code -print} and {@code -path}. */
  private static final Pattern FIND = Pattern.compile("(?<![\\w.-])find[ \"]");

  private static final Pattern NO_PASSWORD = Pattern.compile("[$%=:-].*+|[\\d.]++:[\\d:]++");
  private static final String USER = "--user";
  private static final int SHORTEST = 4;
  private static final int REACH = Sieve.CONTEXT / 2;

  private ShortOptions() {}

  /** Looks at the first dash of an option. */
  static void at(Spotter spotter, int dash) {
    Decoded view = spotter.view;
    if (!startsWord(view, dash)) {
      return;
    }
    boolean isLongUser = view.has(dash, USER) && !Literals.isInside(view.at(dash + USER.length()));
    int nameEnd = dash + (isLongUser ? USER.length() : 2);
    int word = Literals.nextWord(view, nameEnd);
    int start = word + (Literals.isQuote(view.at(word)) ? 1 : 0);
    if (isLongUser || view.has(dash, "-u")) {
      userAndPassword(spotter, dash, start);
    } else if (!view.has(dash, "--") && takesPassword(view, dash, word > nameEnd)) {
      password(spotter, start, word == nameEnd);
    }
  }

  private static void userAndPassword(Spotter spotter, int dash, int start) {
    Decoded view = spotter.view;
    int colon = spotter.skip(start, c -> c != ':' && Literals.isInside(c));
    if (view.at(colon) == ':'
        && !view.has(start, Marker.START)
        && view.slice(Math.max(dash - REACH, 0), dash).contains("curl")) {
      Literals.take(spotter, colon + 1, false);
    }
  }

  /** What is glued to the option is its value for sure, however short or plain. */
  private static void password(Spotter spotter, int start, boolean isGlued) {
    Decoded view = spotter.view;
    int end = Literals.end(spotter, start);
    String value = view.slice(start, end);
    if (!NO_PASSWORD.matcher(value).matches()
        && !Literals.take(spotter, start, false)
        && isGlued
        && spotter.unknownPart(value).length() >= SHORTEST) {
      spotter.found(view.start(start), view.end(end - 1), value, "", /* learns= */ false);
    }
  }

  private static boolean takesPassword(Decoded view, int dash, boolean standsApart) {
    String command = view.slice(commandStart(view, dash), dash);
    for (Row row : ROWS) {
      if (row.letter == view.at(dash + 1)
          && (row.mayStandApart || !standsApart)
          && row.program.matcher(command).find()) {
        return !FIND.matcher(command).find();
      }
    }
    return false;
  }

  /**
   * Only the first such option counts, since a later one belongs to a command that this one runs.
   * An operator before a quote may be inside an argument, and an indented line continues the last.
   */
  private static int commandStart(Decoded view, int dash) {
    String option = view.slice(dash, dash + 2);
    boolean passedQuote = false;
    int at = dash - 1;
    for (; at >= 0 && dash - at < REACH; at--) {
      int c = view.at(at);
      passedQuote |= Literals.isQuote(c);
      if ((!passedQuote && ";&|".indexOf(c) >= 0)
          || (c == '\n' && " \t-".indexOf(view.at(at + 1)) < 0)
          || view.has(at, "[\"")
          || (view.has(at, option) && startsWord(view, at))) {
        break;
      }
    }
    return at + 1;
  }

  private static boolean startsWord(Decoded view, int at) {
    return Bytes.isSpace(view.at(at - 1)) || Literals.isQuote(view.at(at - 1));
  }
}
