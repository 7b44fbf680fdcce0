package dev.runtrail.demo.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.langchain4j.agent.tool.P;
import dev.langchain4j.agent.tool.Tool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** What the model may do. */
public final class WorkspaceTools {
  @Tool("Returns the text of a file.")
  public String read(@P(name = "path") String path) throws IOException {
    return Files.readString(Path.of(path));
  }

  @Tool("Replaces a passage in a file.")
  public String edit(
      @P(name = "path") String path,
      @P(name = "original") String original,
      @P(name = "replacement") String replacement)
      throws IOException {
    String text = read(path);
    if (!text.contains(original)) {
      return "The passage is not in the file.";
    }
    Files.writeString(Path.of(path), text.replace(original, replacement));
    return "Edited.";
  }

  @Tool("Runs a shell command, and returns its output and exit code.")
  public String shell(@P(name = "command") String command)
      throws IOException, InterruptedException {
    Process process = new ProcessBuilder("sh", "-c", command).redirectErrorStream(true).start();
    return new String(process.getInputStream().readAllBytes(), UTF_8) + "exit " + process.waitFor();
  }
}
