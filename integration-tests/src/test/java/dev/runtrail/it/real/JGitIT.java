package dev.runtrail.it.real;

import static org.assertj.core.api.Assertions.assertThat;

import dev.runtrail.it.harness.Host;
import dev.runtrail.it.harness.Jdk;
import dev.runtrail.it.harness.OnEveryJdk;
import dev.runtrail.it.harness.Project;
import dev.runtrail.it.harness.Recording;
import dev.runtrail.it.host.Errands;
import dev.runtrail.log.FileWrite;
import dev.runtrail.log.Gap;
import dev.runtrail.log.Sha256;
import dev.runtrail.log.WorkspaceChange;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import org.eclipse.jgit.api.Git;
import org.eclipse.jgit.lib.PersonIdent;
import org.eclipse.jgit.util.FileUtils;
import org.junit.jupiter.api.io.TempDir;

class JGitIT {
  static class Commits {
    public static void main(String[] arguments) throws Exception {
      skipMeasuringTheClock();
      PersonIdent author = new PersonIdent("a", "a@a", Instant.EPOCH, ZoneOffset.UTC);
      try (Git git = Git.init().setDirectory(new File("origin")).setInitialBranch("main").call()) {
        for (String text : List.of("one\n", "one\ntwo\n")) {
          Files.writeString(Path.of("origin/file"), text);
          git.add().addFilepattern(".").call();
          System.out.println(
              git.commit().setAuthor(author).setCommitter(author).setMessage(text).call().name());
          // From the first child on, the workspace is followed too.
          Errands.runChild("git -C origin --no-optional-locks status --short");
        }
        git.gc().call();
        git.checkout().setName(git.getRepository().resolve("HEAD~").name()).call();
        System.out.println(git.status().call().isClean());
      }
      String origin = new File("origin").getAbsolutePath();
      Git.cloneRepository()
          .setURI(origin)
          .setBranch("main")
          .setDirectory(new File("clone"))
          .call()
          .close();
      Errands.runChild("git -C origin fsck && git -C clone fsck && cat origin/file clone/file");
      // Indexes and reflogs hold times, which differ from run to run.
      FileUtils.delete(new File("origin"), FileUtils.RECURSIVE);
      FileUtils.delete(new File("clone/.git"), FileUtils.RECURSIVE);
    }

    /** JGit would spend seconds on finding how fine the file system's timestamps are. */
    static void skipMeasuringTheClock() throws IOException {
      String key =
          String.join(
              "|",
              System.getProperty("java.vendor"),
              System.getProperty("java.version"),
              Files.getFileStore(Path.of(".")).name());
      Files.writeString(
          Files.createDirectories(Path.of(System.getenv("XDG_CONFIG_HOME"), "jgit"))
              .resolve("config"),
          "[filesystem \"%s\"]\ntimestampResolution = 10 ms\nminRacyThreshold = 0 ms\n"
              .formatted(key));
    }
  }

  @OnEveryJdk
  void commitsPacksAndClonesAsItDoesBare(Jdk jdk, @TempDir Path scratch) throws Exception {
    Project.assumeInstalled("git");
    Host host =
        new Host(jdk, scratch, Commits.class)
            .libraries("jgit|JavaEWAH|commons-codec|slf4j-(api|nop)")
            .environment("XDG_CONFIG_HOME", scratch.toString())
            .jvmOptions("-Duser.home=" + scratch);

    Recording recording = host.recordAsBare();

    assertThat(host.output().stdout()).as("%s", host.output()).endsWith("true\none\none\ntwo\n");
    assertThat(recording.all(FileWrite.class))
        .anyMatch(write -> write.file().path().endsWith(".pack") && write.movedFrom() != null)
        .anyMatch(
            write ->
                write.file().path().endsWith("/clone/file")
                    && Sha256.of("one\ntwo\n").equals(write.afterHash()));
    assertThat(recording.all(WorkspaceChange.class)).isEmpty();
    assertThat(recording.all(Gap.class)).isEmpty();
    assertThat(recording.unfinished()).isEmpty();
  }
}
