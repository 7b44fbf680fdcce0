package dev.runtrail.it.durability;

import dev.runtrail.it.harness.Recording;
import dev.runtrail.log.FileDelete;
import dev.runtrail.log.ShellExec;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * A host whose threads each take file after file through its life. It prints a line for each record
 * that an operation is due, once the operation has returned. No name is used twice.
 */
final class Worker {
  private Worker() {}

  /** Arguments: the number of threads, and of files for each. */
  public static void main(String[] counts) {
    for (int thread = 0; thread < Integer.parseInt(counts[0]); thread++) {
      String prefix = thread + "-";
      new Thread(() -> work(prefix, Integer.parseInt(counts[1]))).start();
    }
  }

  private static void work(String prefix, int files) {
    try {
      for (int i = 0; i < files; i++) {
        live(prefix + i, i % 8 == 1);
      }
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  private static void live(String name, boolean withChild)
      throws IOException, InterruptedException {
    Path file = Files.writeString(Path.of(name), name);
    completed("file_write " + file);
    try (OutputStream out = new FileOutputStream(name + ".stream")) {
      out.write('x');
    }
    completed("file_write " + name + ".stream");
    Path copy = Files.copy(file, Path.of(name + ".copy"));
    completed("file_read " + file, "file_write " + copy);
    Path moved = Files.move(copy, Path.of(name + ".moved"));
    completed("file_delete " + copy, "file_write " + moved);
    Files.readString(moved);
    completed("file_read " + moved);
    completed("file_write " + Files.createSymbolicLink(Path.of(name + ".link"), moved));
    Files.delete(file);
    completed("file_delete " + file);
    if (withChild) {
      Process child = new ProcessBuilder("echo").redirectOutput(new File(name + ".out")).start();
      child.waitFor();
      completed("file_write " + name + ".out", "shell_exec " + child.pid());
    }
  }

  private static void completed(String... records) {
    System.out.print(String.join("\n", records) + "\n");
  }

  /** The log's records, as the host prints them. */
  static List<String> linesFor(Recording recording) {
    List<String> lines = new ArrayList<>();
    recording.namesRead().forEach(name -> lines.add("file_read " + name));
    recording.namesWritten().forEach(name -> lines.add("file_write " + name));
    for (FileDelete delete : recording.all(FileDelete.class)) {
      lines.add("file_delete " + Path.of(delete.file().path()).getFileName());
    }
    recording.all(ShellExec.class).forEach(child -> lines.add("shell_exec " + child.pid()));
    return lines;
  }
}
