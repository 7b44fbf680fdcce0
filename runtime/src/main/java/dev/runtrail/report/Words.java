package dev.runtrail.report;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import java.util.List;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Phrases. An empty one means that there is nothing to say, and drops out of any list. */
public final class Words {
  private Words() {}

  public static String number(long n) {
    // String.format would build a DecimalFormat for each of a page's thousands of numbers.
    StringBuilder digits = new StringBuilder().append(n);
    for (int at = digits.length() - 3; at > (n < 0 ? 1 : 0); at -= 3) {
      digits.insert(at, ',');
    }
    return digits.toString();
  }

  public static String count(long n, String noun) {
    return number(n) + " " + noun + (n == 1 ? "" : "s");
  }

  public static String ifAny(long n, String phrase) {
    return n == 0 ? "" : number(n) + " " + phrase;
  }

  public static String repeated(long n, String noun) {
    return n > 1 ? count(n, noun) : "";
  }

  public static String labelled(String label, @Nullable Object value) {
    return value == null || value.equals("") ? "" : label + value;
  }

  public static String list(String... phrases) {
    StringBuilder list = new StringBuilder();
    for (String phrase : phrases) {
      list.append(list.isEmpty() || phrase.isEmpty() ? "" : ", ").append(phrase);
    }
    return list.toString();
  }

  public static String aside(String... phrases) {
    String list = list(phrases);
    return list.isEmpty() ? "" : " (" + list + ")";
  }

  /** An aside that says how many there are of each kind, in the kinds' order. */
  static <T, K extends Comparable<K>> String census(
      List<T> things, Function<T, K> kindOf, Function<K, String> word) {
    return aside(
        things.stream().collect(groupingBy(kindOf, TreeMap::new, counting())).entrySet().stream()
            .map(kind -> ifAny(kind.getValue(), word.apply(kind.getKey())))
            .toArray(String[]::new));
  }

  /** Cuts the middle from a text that is too long. */
  public static String shortened(String text, int longest) {
    int kept = longest / 2;
    return text.length() <= longest
        ? text
        : text.substring(0, kept) + "…" + text.substring(text.length() - kept);
  }

  public static long orZero(@Nullable Long n) {
    return n == null ? 0 : n;
  }

  static String took(@Nullable Long millis) {
    return millis == null ? "" : millis + " ms";
  }
}
