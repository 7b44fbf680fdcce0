package dev.runtrail.bench;

import dev.runtrail.it.harness.Command;
import dev.runtrail.it.witness.Witness;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.eclipse.jgit.util.FileUtils;

/** The folder in which all tools run one workload. It is removed on close. */
final class Scratch implements AutoCloseable {
  final Path root = Files.createTempDirectory("runtrail-bench").toRealPath();
  final Path workspace = Files.createDirectory(root.resolve("workspace"));

  /** The tool's file, or for Runtrail its folder. */
  final Path records = workspace.resolve(Tool.RECORDS).normalize();

  private Witness witness;

  Scratch() throws IOException {}

  /** Removes what the last tool recorded. */
  Fork fork(Tool tool) throws Exception {
    remove(records);
    if (tool == Tool.WITNESS && witness == null) {
      witness = new Witness(root);
    }
    return new Fork(this, tool);
  }

  /** Runs programs bare, and leaves the records for them to read. */
  Fork reader() {
    return new Fork(this, Tool.BARE);
  }

  Path witnessCopy(Path log) {
    return witness.copyOf(log);
  }

  /** Writes the fixtures to disk now, so that it does not happen during the measurement. */
  void settle() throws Exception {
    Command.run(root, "sync", "-f", ".");
  }

  /** Where a file of the workspace goes, with its folder made. */
  Path place(String name) throws IOException {
    Path file = workspace.resolve(name);
    if (Files.notExists(file.getParent())) {
      Files.createDirectories(file.getParent());
    }
    return file;
  }

  void clear(String folder) throws IOException {
    remove(workspace.resolve(folder));
  }

  @Override
  public void close() throws IOException {
    if (witness != null) {
      witness.close();
    }
    remove(root);
  }

  private static void remove(Path tree) throws IOException {
    FileUtils.delete(tree.toFile(), FileUtils.RECURSIVE | FileUtils.SKIP_MISSING);
  }
}
