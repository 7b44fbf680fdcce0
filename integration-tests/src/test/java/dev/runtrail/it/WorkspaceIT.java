package dev.runtrail.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runtrail.it.harness.Command;
import dev.runtrail.it.harness.Host;
import dev.runtrail.it.harness.Jdk;
import dev.runtrail.it.harness.OnEveryJdk;
import dev.runtrail.it.harness.Project;
import dev.runtrail.it.harness.Recording;
import dev.runtrail.log.Event;
import dev.runtrail.log.FileWrite;
import dev.runtrail.log.Gap;
import dev.runtrail.log.Hasher;
import dev.runtrail.log.ShellExec;
import dev.runtrail.log.WorkspaceChange;
import java.io.OutputStream;
import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;

/** What children do to the workspace. */
class WorkspaceIT {
  @TempDir Path scratch;

  /** Runs each argument in a shell of its own. */
  static class Shell {
    public static void main(String[] scripts) throws Exception {
      for (String script : scripts) {
        run(script);
      }
    }

    static void run(String script) throws Exception {
      if (new ProcessBuilder("sh", "-ec", script).inheritIO().start().waitFor() != 0) {
        throw new AssertionError(script);
      }
    }
  }

  @OnEveryJdk
  void eachCommandsChangesComeBeforeItsRecord(Jdk jdk) throws Exception {
    Host host =
        shell(
                jdk,
                "mkdir -p src/deep old; for f in a b c same src/deep/d old/e; do echo 1 > $f; done")
            .arguments(
                "sed -i s/1/2/ a; rm b; mkdir -p new/deep; echo 3 > new/deep/f; cat c > /dev/null",
                "mv old moved; rm -r src; echo > gone; rm gone; touch a",
                "cp -p same ../stamp; echo 2 > same; touch -r ../stamp same",
                "echo 4 >> moved/e; rm c; mkdir c; echo > c/g; rm -r new; ln -s moved new");

    Recording recording = host.recordAsBare();

    assertThat(byCommand(host, recording))
        .containsExactly(
            List.of("created new/deep/f", "deleted b", "modified a"),
            List.of("created moved/e", "deleted old/e", "deleted src/deep/d"),
            List.of("modified same"),
            List.of(
                "created c/g",
                "created new",
                "deleted c",
                "deleted new/deep/f",
                "modified moved/e"),
            List.of());
    assertThat(recording.all(WorkspaceChange.class))
        .contains(new WorkspaceChange(host.workspace() + "/a", "modified", sha256("2\n"), null));
    assertThat(recording.all(Gap.class)).isEmpty();
  }

  @OnEveryJdk
  void ignoredFilesAreLeftOutButNeverSecretsOrGitsHooks(Jdk jdk) throws Exception {
    Project.assumeInstalled("git");
    Host host =
        shell(
                jdk,
                "git init -q; printf 'build/\\r\\n*.log\\r\\n.env\\r\\n' > .gitignore; mkdir build; echo 1 > kept; echo TOKEN=q8Zr2LmP > .env")
            .arguments(
                "mkdir build/keys; echo > build/out; echo > a.log; echo k > build/keys/id.pem;"
                    + " cp .env copy; echo >> .env; git add kept; git config core.pager evil;"
                    + " mkdir -p .git/hooks; echo > .git/hooks/pre-push",
                "echo '*' >> .gitignore; echo 2 > kept; echo > hidden; rm copy",
                "echo > .gitignore; rm -r build a.log");

    Recording recording = host.record();

    assertThat(byCommand(host, recording))
        .containsExactly(
            List.of(
                "created .git/hooks/pre-push",
                "created build/keys/id.pem",
                "created copy",
                "modified .env",
                "modified .git/config"),
            List.of("deleted copy", "modified .gitignore", "modified kept"),
            List.of("created hidden", "deleted build/keys/id.pem", "modified .gitignore"),
            List.of());
    assertThat(recording.text()).doesNotContain(sha256("TOKEN=q8Zr2LmP\n"), sha256("k\n"));
    String report = recording.report();
    assertThat(report.replaceAll(" +", " "))
        .contains(
            "## Files changed by children or other programs",
            "git created .git/hooks/pre-push",
            "credential modified .env",
            "workspace modified kept");
  }

  @OnEveryJdk
  void aFolderOfARepositoryKeepsItsRulesAndHooks(Jdk jdk) throws Exception {
    Project.assumeInstalled("git");
    Host host =
        shell(jdk, "git init -q ..; echo '*.o' > ../.gitignore")
            .arguments("echo > a.o; echo > a.c; echo > ../outside; git config a.b c");

    assertThat(byCommand(host, host.record()).get(0))
        .containsExactly("created a.c", "modified ../.git/config");
  }

  @OnEveryJdk
  void aSecretHasNoPlainHashUnderAnyName(Jdk jdk) throws Exception {
    Host host =
        shell(jdk, "mkdir config; echo A=1 > config/dev; ln -s config/dev .env")
            .arguments(
                "printf 'A=1\\nPASSWORD=hunter2x9\\n' > .env",
                "grep PASS .env > line; echo > plain");

    assertThat(host.record().all(WorkspaceChange.class))
        .filteredOn(change -> change.afterHash().startsWith("hmac:"))
        .map(change -> describe(host, change))
        .containsExactly("modified config/dev", "created line");
  }

  @OnEveryJdk
  void aWorkspaceThatIsMadeAnewIsFollowed(Jdk jdk) throws Exception {
    Host host = shell(jdk, "echo > old");
    String at = "cd " + scratch.toRealPath() + "; ";
    host.arguments(at + "mv workspace before", at + "mkdir workspace; echo > workspace/new");

    assertThat(byCommand(host, host.record()))
        .containsExactly(List.of("deleted old"), List.of("created new"), List.of());
  }

  static class Busy {
    public static void main(String[] arguments) throws Exception {
      OutputStream openAllAlong = Files.newOutputStream(Path.of("open"));
      Shell.run("true");
      List<Thread> threads = new ArrayList<>();
      for (int i = 0; i < 4; i++) {
        Path folder = Path.of("thread" + i);
        threads.add(new Thread(() -> churn(folder)));
        threads.get(i).start();
      }
      MappedByteBuffer mapped;
      try (FileChannel channel =
          FileChannel.open(Files.write(Path.of("mapped"), new byte[9]), READ, WRITE)) {
        mapped = channel.map(FileChannel.MapMode.READ_WRITE, 0, 9);
      }
      for (Thread thread : threads) {
        while (thread.isAlive()) {
          openAllAlong.write(1);
          mapped.put(0, (byte) (mapped.get(0) + 1));
          System.out.println("to a file in the workspace");
          Shell.run("true");
        }
      }
      Files.writeString(Path.of("settings"), "q8Zr2LmP");
      Files.writeString(Path.of(".env"), "TOKEN=q8Zr2LmP");
      new ProcessBuilder("echo").redirectOutput(Path.of("redirected").toFile()).start().waitFor();
      Files.move(
          Files.writeString(Files.createDirectory(Path.of("../in")).resolve("f"), "").getParent(),
          Path.of("in"));
      Shell.run("true");
    }

    private static void churn(Path root) {
      try {
        for (int i = 0; i < 100; i++) {
          Path folder = Files.createDirectories(root.resolve("a" + i));
          Files.writeString(folder.resolve("draft"), "one" + i);
          Files.writeString(folder.resolve("draft"), "two" + i);
          Files.writeString(Path.of("shared"), folder.toString());
          Files.move(folder.resolve("draft"), folder.resolve("final"));
          Files.copy(folder.resolve("final"), folder.resolve("copy"));
          Files.createSymbolicLink(folder.resolve("link"), Path.of("copy"));
          Files.delete(Files.move(folder, root.resolve("b" + i)).resolve("final"));
        }
      } catch (Exception e) {
        throw new AssertionError(e);
      }
    }
  }

  @OnEveryJdk
  void theHostsOwnChangesAreNoneOfThem(Jdk jdk) throws Exception {
    Host host =
        new Host(jdk, scratch, Busy.class).launchedBy("sh", "-c", "exec \"$@\" > out.txt", "sh");
    host.environment("RUNTRAIL_AUDIT_DIR", "logs").run();

    Recording recording = Recording.allIn(host.workspace().resolve("logs")).get(0);

    assertThat(host.output().stderr()).isEmpty();
    assertThat(recording.all(FileWrite.class)).hasSizeGreaterThan(2400);
    assertThat(recording.all(WorkspaceChange.class)).isEmpty();
    assertThat(recording.all(Gap.class)).isEmpty();
  }

  static class LongLived {
    public static void main(String[] arguments) throws Exception {
      Process shell = new ProcessBuilder("sh").start();
      tell(shell, "echo child > both");
      Files.writeString(Path.of("both"), "host");
      tell(shell, "echo > soon");
      tell(shell, "until grep -q /soon \"$RUNTRAIL_AUDIT_DIR\"/run-*; do sleep 0.1; done");
      tell(shell, "echo > last");
    }

    private static void tell(Process shell, String command) throws Exception {
      shell.getOutputStream().write((command + "; echo\n").getBytes(UTF_8));
      shell.getOutputStream().flush();
      shell.getInputStream().read();
    }
  }

  @OnEveryJdk
  void aChildThatNeverEndsIsFollowed(Jdk jdk) throws Exception {
    Host host = new Host(jdk, scratch, LongLived.class);

    Recording recording = host.record();

    assertThat(recording.all(WorkspaceChange.class).stream().map(change -> describe(host, change)))
        .containsExactly("created both", "created soon", "created last");
    assertThat(recording.all(WorkspaceChange.class).get(0).afterHash())
        .isEqualTo(sha256("child\n"));
  }

  @OnEveryJdk
  void moreChangesThanTheKernelQueuesAreAllFound(Jdk jdk) throws Exception {
    Project.assumeInstalled("seq");
    Host host =
        shell(jdk, "echo 1 > edited; echo > removed")
            .arguments(
                "kill -STOP $PPID; seq 9000 | xargs touch; echo 22 > edited; rm removed; kill -CONT $PPID");

    List<String> all =
        host.record().all(WorkspaceChange.class).stream()
            .map(change -> describe(host, change))
            .toList();

    assertThat(all)
        .hasSize(9002)
        .doesNotHaveDuplicates()
        .contains("modified edited", "deleted removed");
  }

  @OnEveryJdk
  void aTreeTooLargeForTheHeapIsAGap(Jdk jdk) throws Exception {
    Host host = new Host(jdk, scratch, Shell.class).jvmOptions("-Xmx16m").arguments("echo > near");
    host.setUp(
        workspace -> {
          for (int folder : IntStream.range(0, 2500).toArray()) {
            Files.createDirectories(workspace.resolve(folder / 50 + "/" + folder));
          }
        });

    Recording recording = host.record();

    assertThat(recording.only(Gap.class).detail()).contains("too large");
    assertThat(recording.only(WorkspaceChange.class).path()).endsWith("/near");
  }

  @OnEveryJdk
  void pipesAndOddNamesDoNoHarm(Jdk jdk) throws Exception {
    Host host =
        shell(jdk, "mkfifo .env .gitignore; ln -s . loop")
            .environment("LC_ALL", "C")
            .arguments("mkfifo pipe; d=$(printf '\\346\\274\\242'); mkdir $d; echo > $d/$d");

    assertThat(host.record().all(WorkspaceChange.class))
        .containsExactlyInAnyOrder(
            new WorkspaceChange(host.workspace() + "/pipe", "created", null, "special"),
            new WorkspaceChange(host.workspace() + "/漢/漢", "created", sha256("\n"), null));
  }

  private Host shell(Jdk jdk, String setUp) throws Exception {
    return new Host(jdk, scratch, Shell.class)
        .setUp(
            workspace ->
                assertThat(
                        Command.await(
                                Command.start(workspace, Map.of(), List.of("sh", "-ec", setUp)))
                            .stderr())
                    .isEmpty());
  }

  /** The changes before each command's record, and then those after the last. */
  private static List<List<String>> byCommand(Host host, Recording recording) {
    List<List<String>> all = new ArrayList<>(List.of(new ArrayList<>()));
    for (Event event : recording.events()) {
      if (event instanceof WorkspaceChange change) {
        all.get(all.size() - 1).add(describe(host, change));
      } else if (event instanceof ShellExec) {
        all.add(new ArrayList<>());
      }
    }
    return all.stream().map(changes -> changes.stream().sorted().toList()).toList();
  }

  private static String describe(Host host, WorkspaceChange change) {
    return change.change()
        + " "
        + change
            .path()
            .replace(host.workspace() + "/", "")
            .replace(host.workspace().getParent() + "/", "../");
  }

  private static String sha256(String text) {
    return Hasher.plain().update(text.getBytes(UTF_8)).finish();
  }
}
