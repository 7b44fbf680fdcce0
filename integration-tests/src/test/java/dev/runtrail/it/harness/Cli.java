package dev.runtrail.it.harness;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Command lines for the packaged jar. */
public final class Cli {
  private Cli() {}

  /** On Maven's own JDK. */
  public static Command.Output run(Path dir, String... arguments) throws Exception {
    List<String> words = words(Jdk.current(), arguments);
    words.add(1, Jdk.QUICK);
    return Command.run(dir, Map.of(), words);
  }

  public static List<String> words(Jdk jdk, String... arguments) {
    List<String> words = new ArrayList<>(List.of(jdk.tool("java"), "-jar", Project.JAR.toString()));
    words.addAll(List.of(arguments));
    return words;
  }
}
