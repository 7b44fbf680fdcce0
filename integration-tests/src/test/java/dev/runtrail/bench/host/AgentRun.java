package dev.runtrail.bench.host;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Takes a provider's URL and the number of steps. Each step reads a source file, sends all that was
 * read so far, edits the file and runs a command.
 */
public final class AgentRun {
  public static final String FOLDER = "sources";

  private AgentRun() {}

  public static void prepare(Path workspace, int steps) throws IOException {
    Files.createDirectories(workspace.resolve(FOLDER));
    for (int step = 0; step < steps; step++) {
      Files.writeString(workspace.resolve(file(step)), Text.of(step, 4 * Text.KB));
    }
  }

  public static void main(String[] args) throws Exception {
    Prompt history = new Prompt();
    for (int step = 0; step < Integer.parseInt(args[1]); step++) {
      String source = Files.readString(file(step));
      Prompt.send(URI.create(args[0]), history.add(source).body());
      Files.write(file(step), Text.edited(source, 120));
      Commands.run("grep", "-q", "// checked", file(step).toString());
    }
  }

  private static Path file(int step) {
    return Path.of(FOLDER, "Step" + step + ".java");
  }
}
