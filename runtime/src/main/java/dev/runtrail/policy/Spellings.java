package dev.runtrail.policy;

import dev.runtrail.log.Act;
import dev.runtrail.log.Endpoint;
import dev.runtrail.log.Glob;
import dev.runtrail.log.GlobChoice;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What a glob stands for in a rule on each kind of act. */
final class Spellings {
  /** Takes the place of a slash in what is no path, so that a star runs over it. */
  private static final char PLAIN_SLASH = '\u2215';

  /** A glob with no choices left in it. One on paths is not anchored yet. */
  record Spelling(GlobChoice glob, boolean isPath) {}

  private Spellings() {}

  /** Throws {@link IllegalArgumentException} with a message for the user. */
  static List<Spelling> of(Act.Kind kind, String written) {
    Map<String, Spelling> spellings = new LinkedHashMap<>();
    for (GlobChoice choice :
        new Glob(kind == Act.Kind.CONNECT ? ipv6(written) : written).choices()) {
      String text = choice.toString();
      boolean isPath = isPath(kind, text);
      refuseMistakes(kind, text, isPath);
      for (String form : isPath ? paths(choice, written) : names(kind, text)) {
        for (GlobChoice glob : new Glob(form).choices()) {
          spellings.putIfAbsent(glob.toString(), new Spelling(glob, isPath));
        }
      }
    }
    return List.copyOf(spellings.values());
  }

  /** An act's name as a glob that is not on paths sees it. */
  static String asName(Act.Kind kind, String name) {
    String flat = kind == Act.Kind.EXEC ? name : name.replace('/', PLAIN_SLASH);
    return kind == Act.Kind.CONNECT || kind == Act.Kind.MODEL ? Glob.lowerCase(flat) : flat;
  }

  /** The same for a character of a name, whether or not it went through {@link #asName}. */
  static char flat(char c) {
    return c == '/' ? PLAIN_SLASH : c;
  }

  /** Whether the text before any port is made like an IPv4 address, or like a glob on one. */
  static boolean isNumeric(String endpoint) {
    for (int i = 0; i < endpoint.length() && endpoint.charAt(i) != ':'; i++) {
      if (Character.isLetter(endpoint.charAt(i))) {
        return false;
      }
    }
    return !endpoint.isEmpty() && Character.isDigit(endpoint.charAt(0));
  }

  /** Each of these would never match, and so leave a rule that denies without effect. */
  private static void refuseMistakes(Act.Kind kind, String glob, boolean isPath) {
    String mistake = null;
    if (kind == Act.Kind.CONNECT && glob.contains("://")) {
      mistake = "is a URL: write host:port";
    } else if (kind == Act.Kind.CONNECT
        && isPath
        && !glob.matches("(?s)([/~]|\\*\\*|\\.\\.?/).*")) {
      mistake = "is neither host:port nor a socket's path";
    } else if (kind == Act.Kind.CONNECT && !isPath && !port(glob).matches("[-\\d*?\\[\\]!]+")) {
      mistake = "has no port number after its colon";
    } else if (kind == Act.Kind.EXEC
        && glob.contains(" ")
        && glob.matches("[^/ ]+ .*")
        && !glob.startsWith("(")) {
      mistake = "holds arguments, but rules see only programs";
    } else if (isPath
        && glob.startsWith("~")
        && !glob.startsWith("~/")
        && glob.matches("~[\\w-]+/.*")) {
      mistake = "names another user's home: spell it out";
    } else if (isPath && glob.startsWith("$") && glob.matches("\\$[A-Z_]+(/.*)?")) {
      mistake = "holds a variable, which is not expanded: use ~ or a path";
    }
    if (mistake != null) {
      throw new IllegalArgumentException("the glob " + glob + " " + mistake);
    }
  }

  private static String port(String glob) {
    return hasPort(glob) ? glob.substring(glob.lastIndexOf(':') + 1) : "*";
  }

  private static boolean hasPort(String glob) {
    return glob.lastIndexOf(':') > glob.lastIndexOf("\\]");
  }

  private static boolean isPath(Act.Kind kind, String glob) {
    return kind.isOnFiles()
        || ((kind == Act.Kind.EXEC || kind == Act.Kind.CONNECT) && glob.contains("/"));
  }

  /** A folder and what is in it go together, however the rule names it. */
  private static List<String> paths(GlobChoice glob, String written) {
    String text = glob.toString();
    boolean isPlain = glob.literals().size() == 1 && !written.contains("**/");
    boolean isFolder = isPlain || text.endsWith("/") || text.endsWith("/**");
    int end = text.length() - (text.endsWith("/**") ? 2 : 0);
    while (text.startsWith("/", end - 1)) {
      end--;
    }
    String folder = text.substring(0, end);
    return !isFolder
        ? List.of(text)
        : folder.isEmpty() ? List.of("/**") : List.of(folder, folder + "/**");
  }

  private static List<String> names(Act.Kind kind, String glob) {
    String name = asName(kind, glob);
    // Without a port it also serves for a Unix socket.
    return kind != Act.Kind.CONNECT || hasPort(name) ? List.of(name) : List.of(name, name + ":*");
  }

  /** The brackets around an address are no character class. */
  private static String ipv6(String glob) {
    String whole = glob.matches("(?i)[\\da-f]*:[\\da-f]*:[\\da-f:]*") ? "[" + glob + "]" : glob;
    int close = whole.indexOf(']');
    if (!whole.startsWith("[") || close < 0 || whole.lastIndexOf(':', close) < 0) {
      return whole;
    }
    String inside = whole.substring(1, close);
    String address = inside.contains("*") ? inside : Endpoint.expandIpv6(inside);
    return "\\[" + address + "\\]" + whole.substring(close + 1);
  }
}
