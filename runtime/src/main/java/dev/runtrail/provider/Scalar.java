package dev.runtrail.provider;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import org.jspecify.annotations.Nullable;

/** Collects a JSON string, or a word such as a number. A prompt can be megabytes, so it clips. */
final class Scalar {
  /** In bytes of JSON. The character that crosses it is kept whole. */
  static final int LONGEST = 256;

  private static final int LONGEST_ESCAPE = 6;
  private static final int LONGEST_WORD = 1000;
  private static final int MOST_DIGITS = 18;

  private final byte[] start = new byte[LONGEST + LONGEST_ESCAPE];
  private StringEnd stringEnd = new StringEnd();
  private boolean isString;
  private long length;

  static boolean isInWord(byte b) {
    return (b >= '0' && b <= '9')
        || (b >= 'a' && b <= 'z')
        || (b >= 'A' && b <= 'Z')
        || b == '-'
        || b == '+'
        || b == '.';
  }

  /** A string's opening quote has passed, and a word's first byte is still to come. */
  void begin(boolean isString) {
    this.isString = isString;
    stringEnd = new StringEnd();
    length = 0;
  }

  /** The index of the closing quote or of the byte after the word, or {@code to}. */
  int read(byte[] bytes, int from, int to) {
    int end = isString ? stringEnd.find(bytes, from, to) : from;
    while (!isString && end < to && isInWord(bytes[end])) {
      end++;
    }
    if (length < start.length) {
      int kept = (int) length;
      System.arraycopy(bytes, from, start, kept, Math.min(end - from, start.length - kept));
    }
    length += end - from;
    return end;
  }

  boolean isString() {
    return isString;
  }

  boolean isEndless() {
    return !isString && length > LONGEST_WORD;
  }

  /** Text that is not empty, a boolean or a whole number. Null for anything else. */
  @Nullable Object value() {
    if (isString) {
      return length == 0 ? null : text();
    }
    Long number = number();
    if (number != null) {
      return number;
    }
    String word = new String(start, 0, kept(), ISO_8859_1);
    return (word.equals("true") || word.equals("false")) ? Boolean.valueOf(word) : null;
  }

  /** Of a string. Null if it has a broken escape. */
  @Nullable String text() {
    int kept = kept();
    StringBuilder escapedPart = null;
    int plain = 0;
    int at = 0;
    while (at < kept && (at < LONGEST || continuesCharacter(start[at]))) {
      if (start[at] != '\\') {
        at++;
        continue;
      }
      int meant = unescape(at + 1, kept);
      if (meant < 0) {
        return null;
      }
      escapedPart = escapedPart == null ? new StringBuilder() : escapedPart;
      escapedPart.append(new String(start, plain, at - plain, UTF_8)).append((char) meant);
      at += start[at + 1] == 'u' ? LONGEST_ESCAPE : 2;
      plain = at;
    }
    String rest = new String(start, plain, at - plain, UTF_8);
    return escapedPart == null ? rest : escapedPart.append(rest).toString();
  }

  /** The character that an escape stands for, or a negative number. */
  private int unescape(int afterBackslash, int end) {
    if (start[afterBackslash] != 'u') {
      int known = "\"\\/bfnrt".indexOf(start[afterBackslash]);
      return known < 0 ? known : "\"\\/\b\f\n\r\t".charAt(known);
    }
    int unit = 0;
    for (int at = afterBackslash + 1; at < afterBackslash + LONGEST_ESCAPE - 1; at++) {
      unit = (unit << 4) | (at < end ? Character.digit(start[at], 16) : -1);
    }
    return unit;
  }

  private @Nullable Long number() {
    int first = start[0] == '-' ? 1 : 0;
    if (length == first || length - first > MOST_DIGITS) {
      return null;
    }
    long number = 0;
    for (int at = first; at < length; at++) {
      if (start[at] < '0' || start[at] > '9') {
        return null;
      }
      number = number * 10 + start[at] - '0';
    }
    return first == 0 ? number : -number;
  }

  private int kept() {
    return (int) Math.min(length, start.length);
  }

  private static boolean continuesCharacter(byte b) {
    return (b & 0xc0) == 0x80;
  }
}
