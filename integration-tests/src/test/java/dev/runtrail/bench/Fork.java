package dev.runtrail.bench;

import dev.runtrail.it.harness.Jdk;
import dev.runtrail.it.harness.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Runs programs under one tool. Each launch returns the nanoseconds from start to exit. */
record Fork(Scratch scratch, Tool tool) {
  static final String JAVA = Jdk.current().tool("java");

  private static final int TIME_OUT_MINUTES = 5;

  /** Nested lists among the words are spliced in. */
  static List<String> words(Object... words) {
    return Stream.of(words)
        .flatMap(word -> word instanceof List<?> list ? list.stream() : Stream.of(word))
        .map(String::valueOf)
        .toList();
  }

  /** The JVM's options for a class path of the hosts and these jars. */
  static List<String> classPath(List<String> jars) {
    return List.of("-cp", String.join(":", words(Project.TEST_CLASSES, jars)));
  }

  long host(Class<?> main, Object... arguments) throws Exception {
    return java(classPath(List.of()), main.getName(), words(arguments));
  }

  long java(Object... arguments) throws Exception {
    return run(words(JAVA, tool.jvmOptions(), words(arguments)));
  }

  long runtrail(String heap, Object... arguments) throws Exception {
    return java("-Xmx" + heap, "-jar", Project.JAR, words(arguments));
  }

  long maven(Object... arguments) throws Exception {
    return run(words("mvn", "-B", "-q", words(arguments)));
  }

  Path stdout() {
    return scratch.root.resolve("stdout");
  }

  /** What the last program printed, a number on each line. */
  List<Long> figures() throws IOException {
    return Files.readAllLines(stdout()).stream().map(Long::valueOf).toList();
  }

  String stderr() throws IOException {
    return Files.readString(scratch.root.resolve("stderr"));
  }

  private long run(List<String> command) throws Exception {
    ProcessBuilder builder =
        new ProcessBuilder(words(tool.launcher(), command))
            .directory(scratch.workspace.toFile())
            .redirectOutput(stdout().toFile())
            .redirectError(scratch.root.resolve("stderr").toFile());
    Map<String, String> environment = builder.environment();
    environment.keySet().removeIf(name -> name.matches("OTEL_.*|.*JAVA_(TOOL_)?OPTIONS"));
    environment.put("JAVA_HOME", System.getProperty("java.home"));
    environment.put("XDG_CONFIG_HOME", scratch.root.toString());
    String inherited = environment.getOrDefault("MAVEN_OPTS", "");
    environment.put("MAVEN_OPTS", inherited + " " + String.join(" ", tool.jvmOptions()));
    // Emptying a large one takes time.
    Files.deleteIfExists(stdout());

    long start = System.nanoTime();
    Process process = builder.start();
    boolean ended = process.waitFor(TIME_OUT_MINUTES, TimeUnit.MINUTES);
    long nanos = System.nanoTime() - start;
    if (!ended) {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
    }
    if (!ended || process.exitValue() != 0) {
      try (Stream<String> said = Files.lines(stdout())) {
        List<String> lines = words(said.limit(40).toList(), stderr().strip());
        String fate = ended ? " failed:\n" : " timed out:\n";
        throw new Failure(String.join(" ", builder.command()) + fate + String.join("\n", lines));
      }
    }
    return nanos;
  }
}
