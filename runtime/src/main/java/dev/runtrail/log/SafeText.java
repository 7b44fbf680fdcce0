package dev.runtrail.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;

/** Keeps recorded text inert on a terminal and in Markdown. */
public final class SafeText {
  private static final HexFormat HEX = HexFormat.of();

  private SafeText() {}

  /**
   * Spells out what a terminal would obey or hide, and what could open a code span, tag, link or
   * table cell. Backslashes are doubled, so a name cannot pose as an escaped one.
   */
  public static String of(String text) {
    return escaped(text, true);
  }

  /** The same, for what will never be read as Markdown. */
  public static String forTerminal(String text) {
    return escaped(text, false);
  }

  private static String escaped(String text, boolean isMarkdown) {
    StringBuilder safe = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); ) {
      int c = text.codePointAt(i);
      int shortEscape = "\\\n\r\t".indexOf(c);
      if (shortEscape >= 0) {
        safe.append('\\').append("\\nrt".charAt(shortEscape));
      } else if (isHidden(c)
          || (isMarkdown && ("`<|".indexOf(c) >= 0 || text.startsWith("](", i)))) {
        escape(c, safe);
      } else {
        safe.appendCodePoint(c);
      }
      i += Character.charCount(c);
    }
    return safe.toString();
  }

  /** The same JSON value on one line, with nothing that a terminal would obey or hide. */
  public static String ofJson(String json) {
    if (isPrintableAscii(json)) {
      return json;
    }
    StringBuilder safe = new StringBuilder(json.length());
    for (int i = 0; i < json.length(); ) {
      int c = json.codePointAt(i);
      if (c < ' ') {
        safe.append(' '); // Valid JSON has these only between tokens.
      } else if (isHidden(c)) {
        escape(c, safe);
      } else {
        safe.appendCodePoint(c);
      }
      i += Character.charCount(c);
    }
    return safe.toString();
  }

  /** The same for valid UTF-8, of which only what is not printable ASCII is decoded. */
  public static byte[] ofJson(byte[] json) {
    for (int at = 0; (at = Scan.printableUntil(json, at, json.length)) < json.length; ) {
      int from = at;
      while (at < json.length && !isPrintable(json[at])) {
        at++;
      }
      String unusual = new String(json, from, at - from, UTF_8);
      if (!ofJson(unusual).equals(unusual)) {
        return ofJson(new String(json, UTF_8)).getBytes(UTF_8);
      }
    }
    return json;
  }

  private static boolean isPrintable(int c) {
    return c >= ' ' && c <= '~';
  }

  private static boolean isPrintableAscii(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (!isPrintable(text.charAt(i))) {
        return false;
      }
    }
    return true;
  }

  /** A line of code or JSON for a page: tabs and backslashes stay as they are. */
  public static String ofSource(String line) {
    StringBuilder safe = new StringBuilder(line.length());
    line.codePoints()
        .forEach(
            c -> {
              if (c != '\t' && isHidden(c)) {
                escape(c, safe);
              } else {
                safe.appendCodePoint(c);
              }
            });
    return safe.toString();
  }

  private static boolean isHidden(int c) {
    return switch (Character.getType(c)) {
      case Character.CONTROL,
          Character.FORMAT,
          Character.SURROGATE,
          Character.LINE_SEPARATOR,
          Character.PARAGRAPH_SEPARATOR ->
          true;
      default -> false;
    };
  }

  private static void escape(int c, StringBuilder safe) {
    for (char unit : Character.toChars(c)) {
      safe.append("\\u").append(HEX.toHexDigits(unit));
    }
  }
}
