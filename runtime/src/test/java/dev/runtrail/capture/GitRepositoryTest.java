package dev.runtrail.capture;

import static org.assertj.core.api.Assertions.assertThat;

import dev.runtrail.TempDirForEachTry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.lifecycle.AddLifecycleHook;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@AddLifecycleHook(TempDirForEachTry.class)
class GitRepositoryTest {
  private static final String COMMIT = "0123456789abcdef0123456789abcdef01234567";

  @TempDir Path root;

  @Test
  void followsABranchFromAFolderBelow() throws IOException {
    write(".git/HEAD", "ref: refs/heads/main\r\n");
    write(".git/refs/heads/main", COMMIT + "\r\n");

    assertThat(GitRepository.headAround(root.resolve("a/b").toFile())).isEqualTo(COMMIT);
  }

  @Test
  void findsAPackedBranchOfALinkedWorkTree() throws IOException {
    write("tree/.git", "gitdir: ../.git/worktrees/tree\n");
    write(".git/worktrees/tree/HEAD", "ref: refs/heads/topic\n");
    write(".git/worktrees/tree/commondir", "../..\n");
    write(
        ".git/packed-refs",
        "# sorted\n" + "f".repeat(40) + " refs/heads/a/topic\n" + COMMIT + " refs/heads/topic\n");

    assertThat(GitRepository.headAround(root.resolve("tree").toFile())).isEqualTo(COMMIT);
  }

  @Test
  void aBranchWithoutCommitsHasNoHead() throws IOException {
    write(".git/HEAD", "ref: refs/heads/main\n");

    assertThat(GitRepository.headAround(root.toFile())).isNull();
  }

  @Property(seed = "1", tries = 100)
  void nothingButACommitIdIsReported(@ForAll byte[] content) throws IOException {
    Files.write(Files.createDirectory(root.resolve(".git")).resolve("HEAD"), content);

    assertThat(GitRepository.headAround(root.toFile())).isNull();
  }

  private void write(String name, String content) throws IOException {
    Files.createDirectories(root.resolve(name).getParent());
    Files.writeString(root.resolve(name), content);
  }
}
