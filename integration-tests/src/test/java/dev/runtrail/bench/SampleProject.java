package dev.runtrail.bench;

import dev.runtrail.it.harness.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A Maven project that builds offline, because it uses this checkout's own plug-in versions. */
public final class SampleProject {
  private static final Pattern PLUGIN =
      Pattern.compile("<artifactId>maven-\\w+-plugin</artifactId>\\s*<version>[^<]+</version>");

  private static final String POM =
      """
      <project xmlns="http://maven.apache.org/POM/4.0.0">
        <modelVersion>4.0.0</modelVersion>
        <groupId>sample</groupId>
        <artifactId>sample</artifactId>
        <version>1</version>
        <properties>
          <maven.compiler.release>17</maven.compiler.release>
          <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
          <project.build.outputTimestamp>2027-01-01T00:00:00Z</project.build.outputTimestamp>
        </properties>
        <build><pluginManagement><plugins>%s</plugins></pluginManagement></build>
      </project>
      """;

  private static final String SOURCE =
      """
      package sample;

      import java.util.List;

      public class Step%1$d {
        public List<String> apply(List<String> words) {
          return words.stream().filter(word -> word.length() > %1$d).map(Step%2$d::mark).toList();
        }

        static String mark(String word) {
          return word + %1$d;
        }
      }
      """;

  private SampleProject() {}

  /** Writes the POM, that many classes, and a resource for every tenth. */
  public static void write(Path folder, int classes) throws IOException {
    StringBuilder plugins = new StringBuilder();
    Matcher plugin = PLUGIN.matcher(Files.readString(Project.ROOT.resolve("pom.xml")));
    while (plugin.find()) {
      plugins.append("<plugin>").append(plugin.group()).append("</plugin>");
    }
    Files.writeString(folder.resolve("pom.xml"), POM.formatted(plugins));
    Path sources = Files.createDirectories(folder.resolve("src/main/java/sample"));
    Path resources = Files.createDirectories(folder.resolve("src/main/resources"));
    for (int i = 0; i < classes; i++) {
      Files.writeString(sources.resolve("Step" + i + ".java"), SOURCE.formatted(i, i / 2));
      if (i % 10 == 0) {
        Files.writeString(resources.resolve("step" + i + ".properties"), "step=" + i + "\n");
      }
    }
  }
}
