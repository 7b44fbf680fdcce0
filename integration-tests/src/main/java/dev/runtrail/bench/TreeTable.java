package dev.runtrail.bench;

import dev.runtrail.bench.host.Commands;
import dev.runtrail.log.WorkspaceChange;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Times commands in a small and a large workspace, of ten files a folder. */
final class TreeTable {
  private TreeTable() {}

  static String of(Selection selection) throws IOException {
    String rows = row(selection, "tree-small", 100) + row(selection, "tree-large", 100_000);
    List<String> titles =
        List.of("Row", "First command, bare", "Runtrail adds", "Later ones, bare", "Runtrail adds");
    return rows.isEmpty() ? "" : Markdown.header(titles) + rows + "\n";
  }

  private static String row(Selection selection, String id, int files) throws IOException {
    if (!selection.has(id)) {
      return "";
    }
    int rounds = selection.roundsOr(5);
    Bench.announce(List.of(id), rounds);
    try (Fork bare = new Fork(Tool.BARE);
        Fork recorded = new Fork(Tool.RUNTRAIL)) {
      fill(bare, files);
      fill(recorded, files);
      List<Samples> first = List.of(new Samples(), new Samples());
      List<Samples> later = List.of(new Samples(), new Samples());
      for (Fork fork : Samples.interleave(List.of(bare, recorded), rounds)) {
        fork.host(Commands.class, List.of());
        int column = fork.equals(bare) ? 0 : 1;
        first.get(column).add(Long.parseLong(fork.stdout().get(0)));
        later.get(column).add(Long.parseLong(fork.stdout().get(1)));
      }
      Evidence.check(
          recorded, List.of(new Evidence.Expected(WorkspaceChange.TYPE, "0", Commands.COUNT)));
      return Markdown.row(
          List.of(
              "`" + id + "`: " + files + " files",
              Markdown.time(first.get(0).median()),
              Markdown.time(first.get(1).median() - first.get(0).median()),
              Markdown.time(later.get(0).median()),
              Markdown.time(later.get(1).median() - later.get(0).median())));
    }
  }

  private static void fill(Fork fork, int files) throws IOException {
    for (int i = 0; i < files / 10; i++) {
      Path folder = Files.createDirectories(fork.workspace.resolve(i / 100 + "/package" + i));
      for (int file = 0; file < 10; file++) {
        Files.createFile(folder.resolve("SomeSource" + file + ".java"));
      }
    }
    fork.settle();
  }
}
