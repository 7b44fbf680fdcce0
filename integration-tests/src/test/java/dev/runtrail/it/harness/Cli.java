package dev.runtrail.it.harness;

import java.util.ArrayList;
import java.util.List;

/** Command lines for the packaged jar. */
public final class Cli {
  private Cli() {}

  public static List<String> words(Jdk jdk, String... arguments) {
    List<String> words = new ArrayList<>(List.of(jdk.tool("java"), "-jar", Project.JAR.toString()));
    words.addAll(List.of(arguments));
    return words;
  }
}
