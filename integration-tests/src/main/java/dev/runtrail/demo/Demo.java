package dev.runtrail.demo;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Takes Runtrail's jar and the agent's. The provider stays in this JVM, which is not recorded. */
public final class Demo {
  private final Path workspace;
  private final Path logs;

  private Demo(Path scratch) {
    workspace = scratch.resolve("workspace");
    logs = scratch.resolve("logs");
  }

  public static void main(String[] args) throws InterruptedException {
    try {
      new Demo(Files.createTempDirectory("runtrail-demo")).show(args[0], args[1]);
    } catch (IOException e) {
      System.err.println("demo: " + e);
      System.exit(2);
    }
  }

  private void show(String runtrail, String agent) throws IOException, InterruptedException {
    Story.writeProject(workspace);
    try (ScriptedProvider provider = new ScriptedProvider(Story.SCRIPT, Story.ANSWER)) {
      System.out.println("A coding agent gets a bug to fix in " + workspace);
      System.out.println("\n$ java -javaagent:runtrail.jar -jar coding-agent.jar ...");
      java("-javaagent:" + runtrail, "-jar", agent, provider.origin() + "/v1", Story.TASK);
    }
    String log = log().toString();
    System.out.println("\n$ bin/runtrail report " + log);
    java("-jar", runtrail, "report", log);
    System.out.println("\nChange anything in that log, and run this again:");
    System.out.println("$ bin/runtrail report verify " + log);
    java("-jar", runtrail, "report", "verify", log);
  }

  private Path log() throws IOException {
    try (DirectoryStream<Path> files = Files.newDirectoryStream(logs, "*.jsonl")) {
      return files.iterator().next();
    }
  }

  /** A step that fails has said why, and ends the demo with its exit code. */
  private void java(String... arguments) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of(System.getProperty("java.home") + "/bin/java"));
    command.addAll(List.of(arguments));
    ProcessBuilder builder = new ProcessBuilder(command).directory(workspace.toFile()).inheritIO();
    builder.environment().put("RUNTRAIL_AUDIT_DIR", logs.toString());
    builder.environment().put("OPENAI_API_KEY", Story.API_KEY);
    int exitCode = builder.start().waitFor();
    if (exitCode != 0) {
      System.exit(exitCode);
    }
  }
}
