package dev.runtrail.verify;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.runtrail.log.CanonicalJson;
import dev.runtrail.log.Field;
import dev.runtrail.log.Fields;
import dev.runtrail.log.Scan;
import dev.runtrail.log.Sha256;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The quick way, for a line that is already canonical and so is hashed as it stands. It judges
 * nothing: a fraction, a rare escape and every fault are left to {@link TreeParser}.
 */
final class PlainParser {
  private static final Object UNUSUAL = new Object();
  private static final int DEEPEST = 8;

  /** A double holds every integer of this length. */
  private static final int MOST_DIGITS = 15;

  private final MessageDigest digest = Sha256.newDigest();
  private byte[] text = {};
  private int at;

  Line orInFull(byte[] line) {
    Line parsed = parse(line);
    return parsed != null ? parsed : TreeParser.parse(line);
  }

  /** Null leaves the line to {@link TreeParser}. */
  Line.@Nullable Parsed parse(byte[] line) {
    text = line;
    at = 0;
    Fields fields = new Fields();
    int size = skips('{') ? members(fields, null, 1) : -1;
    return size >= 0 && at == line.length
        ? new Line.Parsed(line, fields, size, Sha256.hex(digest.digest(line)), false)
        : null;
  }

  /** Fills a record's fields or an inner object's map, and returns how many it read, or -1. */
  private int members(
      @Nullable Fields fields, @Nullable SortedMap<String, @Nullable Object> map, int depth) {
    int size = 0;
    for (String previous = ""; !skips('}'); size++) {
      if ((size > 0 && !skips(',')) || !skips('"')) {
        return -1;
      }
      int from = at;
      at = Scan.plainUntil(text, from);
      Field field = FieldKeys.find(text, from, at);
      String key = field != null ? field.key() : ascii(from, at);
      Object value =
          skips('"') && skips(':') && key.compareTo(previous) > 0 ? value(depth) : UNUSUAL;
      if (value == UNUSUAL) {
        return -1;
      } else if (map != null) {
        map.put(key, value);
      } else if (fields != null && field != null) {
        fields.put(field, value);
      }
      previous = key;
    }
    return size;
  }

  private @Nullable Object value(int depth) {
    if (skips('"')) {
      int from = at;
      at = Scan.plainUntil(text, from);
      return skips('"') ? ascii(from, at - 1) : encodedString(from);
    }
    return switch (at < text.length && depth < DEEPEST ? text[at] : 0) {
      case '0', '1', '2', '3', '4', '5', '6', '7', '8', '9', '-' -> integer();
      case 't' -> word("true", true);
      case 'f' -> word("false", false);
      case 'n' -> word("null", null);
      case '[' -> array(depth + 1);
      case '{' -> object(depth + 1);
      default -> UNUSUAL;
    };
  }

  private Object object(int depth) {
    at++;
    SortedMap<String, @Nullable Object> map = new TreeMap<>();
    return members(null, map, depth) < 0 ? UNUSUAL : map;
  }

  private Object array(int depth) {
    at++;
    List<@Nullable Object> items = new ArrayList<>();
    while (!skips(']')) {
      Object item = items.isEmpty() || skips(',') ? value(depth) : UNUSUAL;
      if (item == UNUSUAL) {
        return UNUSUAL;
      }
      items.add(item);
    }
    return items;
  }

  /** Java's escapes are not quite JSON's, so the reading counts only if we spell it the same. */
  private Object encodedString(int from) {
    while (!skips('"')) {
      if (at >= text.length) {
        return UNUSUAL;
      }
      at += text[at] == '\\' ? 2 : 1;
    }
    try {
      String read = new String(text, from, at - 1 - from, UTF_8).translateEscapes();
      CanonicalJson spelled = new CanonicalJson();
      spelled.value(read);
      boolean isSame = Arrays.equals(spelled.array(), 0, spelled.length(), text, from - 1, at);
      return isSame ? read : UNUSUAL;
    } catch (IllegalArgumentException e) {
      return UNUSUAL;
    }
  }

  private Object integer() {
    boolean isNegative = skips('-');
    int from = at;
    int to = from;
    long number = 0;
    for (; to < text.length && text[to] >= '0' && text[to] <= '9'; to++) {
      number = 10 * number + (text[to] - '0');
    }
    at = to;
    int digits = to - from;
    if (digits == 0 || digits > MOST_DIGITS || (text[from] == '0' && (digits > 1 || isNegative))) {
      return UNUSUAL;
    }
    return isNegative ? -number : number;
  }

  private @Nullable Object word(String word, @Nullable Object meaning) {
    for (int i = 0; i < word.length(); i++) {
      if (!skips(word.charAt(i))) {
        return UNUSUAL;
      }
    }
    return meaning;
  }

  private boolean skips(char mark) {
    if (at >= text.length || text[at] != mark) {
      return false;
    }
    at++;
    return true;
  }

  private String ascii(int from, int to) {
    return new String(text, from, to - from, ISO_8859_1);
  }
}
