package dev.runtrail.log;

import static dev.runtrail.log.GlobChoice.DEEP;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * A glob over text: {@code *} and {@code ?} stay within a name, {@code **} crosses folders, and
 * {@code {a,b}}, {@code [a-z]}, {@code [!a]} and {@code \} work as in a shell. A {@code
 * PathMatcher} would refuse names that the JVM's locale cannot encode.
 */
public final class Glob {
  private static final int MOST_ALTERNATIVES = 1024;

  private final String source;
  private final List<GlobChoice> choices = new ArrayList<>();

  /** Throws {@link IllegalArgumentException} with a message for the user. */
  public Glob(String glob) {
    this.source = glob;
    StringBuilder marked = new StringBuilder();
    int copied = 0;
    for (int i = 0; i < glob.length(); i = next(glob, i)) {
      if (glob.charAt(i) == '*' && glob.startsWith("**", i)) {
        marked.append(glob.substring(copied, i++)).append(DEEP);
        copied = i + 1;
      }
    }
    expand(marked.append(glob.substring(copied)).toString(), 0);
  }

  /** A glob that matches this text alone. */
  public static String quote(String text) {
    StringBuilder quoted = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      quoted.append("*?{},[]\\\0".indexOf(text.charAt(i)) < 0 ? "" : "\\").append(text.charAt(i));
    }
    return quoted.toString();
  }

  public boolean matches(String text) {
    for (GlobChoice choice : choices) {
      if (choice.matches(text)) {
        return true;
      }
    }
    return false;
  }

  /** False only if no text that starts like this can match. */
  public boolean mayMatchAfter(String start) {
    for (GlobChoice choice : choices) {
      if (choice.mayMatchAfter(start)) {
        return true;
      }
    }
    return false;
  }

  /** Together they match what this glob does. */
  public List<GlobChoice> choices() {
    return Collections.unmodifiableList(choices);
  }

  /** Each character on its own, so that a piece of a text changes as it does in the whole. */
  public static String lowerCase(String text) {
    char[] lower = text.toCharArray();
    for (int i = 0; i < lower.length; i++) {
      lower[i] = Character.toLowerCase(lower[i]);
    }
    return new String(lower);
  }

  @Override
  public String toString() {
    return source;
  }

  private void expand(String glob, int from) {
    for (int i = from; i < glob.length(); i = next(glob, i)) {
      if (glob.charAt(i) == '{') {
        expandGroup(glob, i);
        return;
      }
      if (glob.charAt(i) == DEEP
          && glob.startsWith("/", i + 1)
          && (i == 0 || glob.charAt(i - 1) == '/')) {
        expand(glob.substring(0, i) + glob.substring(i + 2), i); // No folder at all.
      }
    }
    if (choices.size() == MOST_ALTERNATIVES) {
      throw malformed("has over " + MOST_ALTERNATIVES + " alternatives");
    }
    choices.add(new GlobChoice(glob));
  }

  private void expandGroup(String glob, int open) {
    List<String> members = new ArrayList<>();
    int start = open + 1;
    int depth = 0;
    for (int i = open; i < glob.length(); i = next(glob, i)) {
      char c = glob.charAt(i);
      depth += c == '{' ? 1 : c == '}' ? -1 : 0;
      if (depth == 0 || (depth == 1 && c == ',')) {
        members.add(glob.substring(start, i));
        start = i + 1;
      }
      if (depth == 0) {
        for (String member : members) {
          expand(glob.substring(0, open) + member + glob.substring(start), open);
        }
        return;
      }
    }
    throw malformed("has no closing }");
  }

  private int next(String glob, int i) {
    int next = GlobChoice.next(glob, i);
    if (next == 0 || next > glob.length()) {
      throw malformed(next == 0 ? "has no closing ]" : "ends in \\");
    }
    return next;
  }

  private IllegalArgumentException malformed(String problem) {
    return new IllegalArgumentException("the glob " + source + " " + problem);
  }
}
