package dev.runtrail.bench.host;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import org.eclipse.jgit.api.Git;

/** Takes a number of switches. Clones a repository with JGit, and switches between its branches. */
public final class Checkouts {
  public static final String CLONE = "clone";
  public static final int FILES = 2000;

  /** The branches differ in every other file. */
  public static final int CHANGED = FILES / 2;

  private static final File ORIGIN = Path.of("../origin").toAbsolutePath().normalize().toFile();

  private Checkouts() {}

  public static void main(String[] args) throws Exception {
    try (Git git =
        Git.cloneRepository().setURI(ORIGIN.getPath()).setDirectory(new File(CLONE)).call()) {
      for (int i = 0; i < Integer.parseInt(args[0]); i++) {
        git.checkout().setName(i % 2 == 0 ? "origin/old" : "main").call();
      }
    }
  }

  /** Makes the repository. JGit also measures the disk's clock here, once, and notes the result. */
  public static final class Origin {
    private Origin() {}

    public static void main(String[] args) throws Exception {
      try (Git git = Git.init().setDirectory(ORIGIN).setInitialBranch("main").call()) {
        commit(git, 1, "old");
        git.branchCreate().setName("old").call();
        commit(git, FILES / CHANGED, "new");
        git.gc().call();
      }
    }

    private static void commit(Git git, int stride, String version) throws Exception {
      for (int i = 0; i < FILES; i += stride) {
        Path file = ORIGIN.toPath().resolve("src/part" + i / 20 + "/Type" + i + ".java");
        Files.createDirectories(file.getParent());
        Files.writeString(file, Text.of(version + i, (1 + i % 15) * Text.KB));
      }
      git.add().addFilepattern(".").call();
      git.commit().setAuthor("a", "a@a").setCommitter("a", "a@a").setMessage(version).call();
    }
  }
}
