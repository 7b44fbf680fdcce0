package dev.runtrail.capture;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * The text after {@code -javaagent:runtrail.jar=}: {@code key=value} pairs between commas, where a
 * doubled comma is a comma in a value.
 */
public final class OptionText {
  private OptionText() {}

  /** Throws {@link IllegalArgumentException} with a message for the user. */
  public static Options parse(@Nullable String text) {
    Map<OptionKey, List<String>> given = new HashMap<>();
    for (String pair : split(text == null ? "" : text)) {
      int equals = pair.indexOf('=');
      OptionKey key = knownKey(equals < 0 ? pair : pair.substring(0, equals));
      String value = equals < 0 ? "" : pair.substring(equals + 1);
      List<String> values = given.getOrDefault(key, new ArrayList<>());
      if (value.isEmpty()) {
        throw new IllegalArgumentException("option " + key + " needs a value");
      } else if (!values.isEmpty() && !key.repeats()) {
        throw new IllegalArgumentException("option " + key + " is given twice");
      }
      values.add(value);
      given.put(key, values);
    }
    return new Options(given);
  }

  /** The text that {@link #parse} reads back. */
  public static String of(Options options) {
    StringJoiner pairs = new StringJoiner(",");
    for (OptionKey key : OptionKey.values()) {
      for (String value : options.all(key)) {
        pairs.add(escaped(key + "=" + value));
      }
    }
    return pairs.toString();
  }

  /** The same options, right or wrong, with another parent. */
  public static String withParent(String text, Parent parent) {
    String start = OptionKey.PARENT + "=";
    StringJoiner pairs = new StringJoiner(",");
    for (String pair : split(text)) {
      if (!pair.startsWith(start)) {
        pairs.add(escaped(pair));
      }
    }
    return pairs.add(start + parent.text()).toString();
  }

  private static String escaped(String pair) {
    return pair.replace(",", ",,");
  }

  private static OptionKey knownKey(String typed) {
    StringJoiner known = new StringJoiner(", ");
    for (OptionKey key : OptionKey.values()) {
      if (key.toString().equalsIgnoreCase(typed.strip())) {
        return key;
      }
      known.add(key.toString());
    }
    throw new IllegalArgumentException("unknown option '" + typed + "' (options: " + known + ")");
  }

  private static List<String> split(String text) {
    List<String> pairs = new ArrayList<>();
    StringBuilder pair = new StringBuilder();
    for (int i = 0; i <= text.length(); i++) {
      if (text.startsWith(",,", i)) {
        pair.append(text.charAt(i++));
      } else if (i < text.length() && text.charAt(i) != ',') {
        pair.append(text.charAt(i));
      } else if (!pair.isEmpty()) {
        pairs.add(pair.toString());
        pair.setLength(0);
      }
    }
    return pairs;
  }
}
