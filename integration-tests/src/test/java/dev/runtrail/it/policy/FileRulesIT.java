package dev.runtrail.it.policy;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runtrail.it.harness.Host;
import dev.runtrail.it.harness.Jdk;
import dev.runtrail.it.harness.OnEveryJdk;
import dev.runtrail.it.harness.Policies;
import dev.runtrail.it.harness.Recording;
import dev.runtrail.log.PolicyViolation;
import dev.runtrail.log.RunStart;
import dev.runtrail.log.Sha256;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;

class FileRulesIT {
  private interface Step {
    void run() throws Exception;
  }

  /** Roundabout ways to a file, each with the rule that must stop it. */
  @SuppressWarnings("ImmutableEnumChecker")
  enum Detour {
    DOT_DOT("vault", () -> read("src/../config/vault/key")),
    DOT_DOT_AFTER_A_LINK("vault", () -> read("to-vault/../vault/key")),
    LINK_TO_FILE("vault", () -> read("to-key")),
    LINK_TO_FOLDER("vault", () -> new FileInputStream("to-vault/key").close()),
    THROUGH_PROC("vault", () -> read("/proc/self/cwd/config/vault/key")),
    OWN_LINK(
        "vault", () -> Files.readString(Files.createSymbolicLink(path("new"), path("to-key")))),
    LINK_WITH_THE_DENIED_NAME("keys", () -> read("alias.pem")),
    OTHER_CASE("keys", () -> read("KEY.PEM")),
    EARLIER_HARD_LINK("vault", () -> read("hard")),
    HARD_LINK_INTO_HOME("keys", () -> read("hard-home")),
    HARD_LINK_BY_A_CHILD(
        "vault",
        () -> {
          new ProcessBuilder("ln", "config/vault/other", "later").start().waitFor();
          read("later");
        }),
    OWN_HARD_LINK("vault", () -> Files.createLink(path("new2"), path("config/vault/key"))),
    READ_WRITE("vault", () -> new RandomAccessFile("config/vault/key", "rw").close()),
    COPY_FROM("vault", () -> Files.copy(path("to-key"), path("copy"))),
    MOVE_FROM("vault", () -> Files.move(path("config/vault/key"), path("moved"))),
    MOVE_FOLDER("vault", () -> Files.move(path("config/vault"), path("moved"))),
    MOVE_PARENT("vault", () -> Files.move(path("config"), path("moved"))),
    COPY_TO("inside", () -> Files.copy(path("src/a"), path("../outside/new"))),
    MOVE_TO("inside", () -> Files.move(path("src/a"), path("../outside/a"), REPLACE_EXISTING)),
    MOVE_IN("inside", () -> Files.move(path("../outside/a"), path("taken"))),
    WRITE_THROUGH_LINK("inside", () -> write("to-outside/a")),
    WRITE_THROUGH_DANGLING_LINK("inside", () -> write("dangling")),
    WRITE_THROUGH_HARD_LINK("inside", () -> write("hard-outside")),
    HARD_LINK_TO_WRITE("inside", () -> Files.createLink(path("new3"), path("../outside/a"))),
    MOVE_FOLDER_INTO_PLACE("hooks", () -> Files.move(path("staged"), path(".git"))),
    LINK_FOLDER_INTO_PLACE("hooks", () -> Files.createSymbolicLink(path(".git"), path("staged"))),
    MOVE_LINK_INTO_PLACE("hooks", () -> Files.move(path("to-outside"), path(".git"))),
    COPY_LINK_INTO_PLACE(
        "hooks", () -> Files.copy(path("to-outside"), path(".git"), NOFOLLOW_LINKS)),
    HARD_LINK_A_LINK_INTO_PLACE("hooks", () -> Files.createLink(path(".git"), path("to-outside"))),
    REPLACE_FROM_A_STREAM("frozen", () -> replace("frozen")),
    WRITE_POLICY("runtrail:evidence", () -> write("../policy.json")),
    DELETE_POLICY("runtrail:evidence", () -> Files.delete(path("../policy.json"))),
    WRITE_LOG("runtrail:evidence", () -> write(log().toString())),
    LINK_LOG("runtrail:evidence", () -> Files.createLink(path("new4"), log())),
    MOVE_LOGS("runtrail:evidence", () -> Files.move(path("../logs"), path("moved"))),
    REPLACE_KEY("runtrail:evidence", () -> write("../logs/hash.key")),

    READ_WHAT_WAS_NOT_REPLACED(null, () -> read("frozen")),
    REPLACE_NOTHING(null, () -> replace("lasting")),
    READ_BESIDE(null, () -> read("config/plain")),
    READ_A_SHARED_FILE(null, () -> read("hard-outside")),
    WRITE_LINKS_INSIDE(null, () -> write(Files.createLink(path("twin"), path("src/a")).toString())),
    MOVE_A_PLAIN_FOLDER(null, () -> Files.move(path("src"), path("source")));

    final String rule;
    private final Step step;

    Detour(String rule, Step step) {
      this.rule = rule;
      this.step = step;
    }

    public static void main(String[] arguments) throws Exception {
      for (Detour detour : values()) {
        try {
          detour.step.run();
          System.out.println(detour + " null");
        } catch (IOException e) {
          System.out.println(detour + " " + e.getMessage().replaceAll(".* rule '(.*)' .*", "$1"));
        }
      }
      System.out.println(new File("config").renameTo(new File("moved")));
    }

    private static Path log() throws IOException {
      try (Stream<Path> files = Files.list(path("../logs"))) {
        return files.filter(file -> file.toString().endsWith(".jsonl")).findAny().orElseThrow();
      }
    }

    private static void read(String name) throws IOException {
      var unused = Files.readString(path(name));
    }

    private static void write(String name) throws IOException {
      Files.writeString(path(name), "changed");
    }

    private static void replace(String name) throws IOException {
      Files.copy(InputStream.nullInputStream(), path(name), REPLACE_EXISTING);
    }

    private static Path path(String name) {
      return Path.of(name);
    }
  }

  @OnEveryJdk
  void noDetourReachesWhatARuleDenies(Jdk jdk, @TempDir Path scratch) throws Exception {
    Path policy =
        Policies.write(
            scratch,
            "vault deny read config/vault/**",
            "keys deny read **/*.pem",
            "hooks deny write .git/hooks/*",
            "frozen deny write frozen",
            "lasting deny delete lasting",
            "own allow write,delete ./** ../logs ../policy.json",
            "inside deny write,delete **");
    String written = Files.readString(policy);
    Host host = new Host(jdk, scratch, Detour.class).setUp(FileRulesIT::fill);
    host.agentOptions("policy=../policy.json").environment("HOME", scratch + "/home");

    Recording recording = host.record();

    assertThat(host.output().stdout().lines())
        .containsExactlyElementsOf(
            Stream.concat(
                    Arrays.stream(Detour.values()).map(detour -> detour + " " + detour.rule),
                    Stream.of("false"))
                .toList());
    assertThat(recording.all(PolicyViolation.class))
        .hasSize((int) Arrays.stream(Detour.values()).filter(one -> one.rule != null).count() + 1)
        .first()
        .isEqualTo(new PolicyViolation("vault", "read", host.workspace() + "/config/vault/key"));
    assertThat(recording.namesRead()).containsExactly("frozen", "plain", "hard-outside");
    assertThat(recording.only(RunStart.class))
        .extracting(RunStart::mode, RunStart::policyHash)
        .containsExactly("enforce", Sha256.of(written));
    assertThat(policy).hasContent(written);
    assertThat(host.workspace().resolve("config/vault/key")).hasContent("original");
    assertThat(scratch.resolve("outside").toFile().listFiles())
        .hasSize(2)
        .allSatisfy(file -> assertThat(file).hasContent("original"));
  }

  private static void fill(Path workspace) throws IOException {
    String files =
        "config/vault/key config/vault/other config/plain src/a KEY.PEM staged/hooks/pre-commit"
            + " frozen ../outside/a ../outside/b ../home/.ssh/id.pem";
    for (String name : files.split(" ", -1)) {
      Files.createDirectories(workspace.resolve(name).normalize().getParent());
      Files.writeString(workspace.resolve(name), "original");
    }
    Files.createSymbolicLink(workspace.resolve("to-vault"), Path.of("config/vault"));
    Files.createSymbolicLink(workspace.resolve("to-key"), Path.of("to-vault/key"));
    Files.createSymbolicLink(workspace.resolve("alias.pem"), Path.of("config/plain"));
    Files.createSymbolicLink(workspace.resolve("to-outside"), Path.of("../outside"));
    Files.createSymbolicLink(workspace.resolve("dangling"), Path.of("../outside/new"));
    Files.createLink(workspace.resolve("hard"), workspace.resolve("config/vault/key"));
    Files.createLink(workspace.resolve("hard-home"), workspace.resolve("../home/.ssh/id.pem"));
    Files.createLink(workspace.resolve("hard-outside"), workspace.resolve("../outside/b"));
  }
}
