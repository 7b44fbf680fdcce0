package dev.runtrail.replay;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds what could be the random part of a temporary name: a UUID, or a long number. */
final class RandomParts {
  private static final int SHORTEST = 6;

  static final Pattern PATTERN =
      Pattern.compile(
          "\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}|\\d{" + SHORTEST + ",}+");

  /** Where it starts, and its text. */
  record Found(int start, String text) {}

  private RandomParts() {}

  /** The pattern is too slow for megabytes, so it sees only the runs that could hold a match. */
  static List<Found> in(String text) {
    List<Found> found = new ArrayList<>();
    Matcher matcher = PATTERN.matcher(text);
    for (int at = SHORTEST - 1; at < text.length(); at += SHORTEST) {
      if (couldBelong(text, at)) {
        int start = at;
        while (start > 0 && couldBelong(text, start - 1)) {
          start--;
        }
        while (at < text.length() && couldBelong(text, at)) {
          at++;
        }
        if (at - start >= SHORTEST) {
          for (matcher.region(start, at); matcher.find(); ) {
            found.add(new Found(matcher.start(), matcher.group()));
          }
        }
      }
    }
    return found;
  }

  static String replace(String text, Set<String> parts, String replacement) {
    StringBuilder result = new StringBuilder();
    int from = 0;
    for (Found part : in(text)) {
      if (parts.contains(part.text)) {
        result.append(text, from, part.start).append(replacement);
        from = part.start + part.text.length();
      }
    }
    return from == 0 ? text : result.append(text.substring(from)).toString();
  }

  private static boolean couldBelong(String text, int at) {
    return HexFormat.isHexDigit(text.charAt(at)) || text.charAt(at) == '-';
  }
}
