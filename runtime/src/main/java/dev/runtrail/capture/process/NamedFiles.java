package dev.runtrail.capture.process;

import dev.runtrail.capture.Home;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Guesses the files that a command names. A wrong guess is harmless, so scripts are only split. */
final class NamedFiles {
  private static final Pattern BETWEEN = Pattern.compile("[\\s;&|<>()`=,]++@?");
  private static final Pattern QUOTES = Pattern.compile("[\"']");
  private static final Pattern HOME = Pattern.compile("^\\$(?:HOME|\\{HOME})(?=/|$)");

  private NamedFiles() {}

  /** Absolute paths. {@code dir} is where the command starts. */
  static Set<String> in(List<String> words, String dir) {
    Set<String> paths = new LinkedHashSet<>();
    for (String word : words) {
      paths.add(resolve(dir, word));
      String current = dir;
      String previous = "";
      for (String piece : BETWEEN.split(QUOTES.matcher(word).replaceAll(""), -1)) {
        String path = resolve(current, Home.expand(HOME.matcher(piece).replaceFirst("~")));
        paths.add(path);
        current = previous.equals("cd") ? path : current;
        previous = piece;
      }
    }
    return paths;
  }

  private static String resolve(String dir, String name) {
    return name.startsWith("/") ? name : dir + "/" + name;
  }
}
