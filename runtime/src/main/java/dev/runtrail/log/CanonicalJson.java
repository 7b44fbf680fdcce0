package dev.runtrail.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/**
 * A reusable buffer of UTF-8 that spells values as ECMAScript's {@code JSON.stringify} does (RFC
 * 8785, with lone surrogates escaped in lower case).
 */
public final class CanonicalJson {
  private static final String HEX = "0123456789abcdef";
  private static final int LONGEST_CHAR = 6;

  private byte[] bytes = new byte[256];
  private int length;

  /**
   * Appends null, a string, a long below 2^53, a finite double, a boolean, or a list or naturally
   * sorted map of these.
   */
  public void value(@Nullable Object value) {
    if (value instanceof String text) {
      string(text);
    } else if (value == null || value instanceof Long || value instanceof Boolean) {
      ascii(String.valueOf(value));
    } else if (value instanceof List<?> list) {
      punctuation('[');
      for (int i = 0; i < list.size(); i++) {
        if (i > 0) {
          punctuation(',');
        }
        value(list.get(i));
      }
      punctuation(']');
    } else if (value instanceof SortedMap<?, ?> members) {
      object(members);
    } else if (value instanceof Double number) {
      ascii(EcmaNumber.spell(number));
    } else {
      throw new IllegalArgumentException("not a JSON value: " + value.getClass());
    }
  }

  /** Takes what {@link #value} does. */
  public static String of(@Nullable Object value) {
    CanonicalJson json = new CanonicalJson();
    json.value(value);
    return new String(json.bytes, 0, json.length, UTF_8);
  }

  public void reset() {
    length = 0;
  }

  /** The backing array, valid up to {@link #length} until the next append. */
  public byte[] array() {
    return bytes;
  }

  public int length() {
    return length;
  }

  public byte[] toByteArray() {
    return Arrays.copyOf(bytes, length);
  }

  void punctuation(char c) {
    reserve(1);
    put(c);
  }

  void raw(byte[] encoded) {
    raw(encoded, encoded.length);
  }

  void raw(byte[] encoded, int count) {
    reserve(count);
    System.arraycopy(encoded, 0, bytes, length, count);
    length += count;
  }

  private void object(SortedMap<?, ?> members) {
    punctuation('{');
    int empty = length;
    for (Map.Entry<?, ?> member : members.entrySet()) {
      if (length > empty) {
        punctuation(',');
      }
      value(member.getKey());
      punctuation(':');
      value(member.getValue());
    }
    punctuation('}');
  }

  private void ascii(String text) {
    reserve(text.length());
    for (int i = 0; i < text.length(); i++) {
      put(text.charAt(i));
    }
  }

  private void string(String text) {
    reserve(text.length() + 2);
    put('"');
    for (int i = plain(text, 0); i < text.length(); i = plain(text, i)) {
      int codePoint = text.codePointAt(i);
      reserve(LONGEST_CHAR + text.length() - i);
      unusual(codePoint);
      i += Character.charCount(codePoint);
    }
    put('"');
  }

  /** Copies the characters that stand for themselves, and returns the index after them. */
  private int plain(String text, int from) {
    byte[] into = bytes;
    int shift = length - from;
    int i = from;
    for (; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c < ' ' || c >= 0x80 || c == '"' || c == '\\') {
        break;
      }
      into[shift + i] = (byte) c;
    }
    length = shift + i;
    return i;
  }

  private void unusual(int c) {
    int shortEscape = "\"\\\b\f\n\r\t".indexOf(c);
    if (shortEscape >= 0) {
      put('\\');
      put("\"\\bfnrt".charAt(shortEscape));
    } else if (c < ' ' || (c >= Character.MIN_SURROGATE && c <= Character.MAX_SURROGATE)) {
      put('\\');
      put('u');
      for (int shift = 12; shift >= 0; shift -= 4) {
        put(HEX.charAt((c >> shift) & 0xf));
      }
    } else {
      int trailing = c < 0x800 ? 1 : c < 0x10000 ? 2 : 3;
      put((0xff80 >> trailing) | (c >> (6 * trailing)));
      for (int shift = 6 * (trailing - 1); shift >= 0; shift -= 6) {
        put(0x80 | ((c >> shift) & 0x3f));
      }
    }
  }

  private void put(int b) {
    bytes[length++] = (byte) b;
  }

  private void reserve(int more) {
    if (more > bytes.length - length) {
      bytes = Arrays.copyOf(bytes, Math.max(length + more, bytes.length * 2));
    }
  }
}
