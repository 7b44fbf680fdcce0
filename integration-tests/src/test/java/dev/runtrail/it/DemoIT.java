package dev.runtrail.it;

import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runtrail.it.harness.Account;
import dev.runtrail.it.harness.Cli;
import dev.runtrail.it.harness.Command;
import dev.runtrail.it.harness.Command.Output;
import dev.runtrail.it.harness.Docs;
import dev.runtrail.it.harness.Jdk;
import dev.runtrail.it.harness.Project;
import dev.runtrail.it.harness.Recording;
import dev.runtrail.it.harness.Tampering;
import dev.runtrail.verify.NotALogException;
import dev.runtrail.verify.Verifier;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** {@code bin/demo} in a clone that was installed from a git URL, and builds jars of its own. */
class DemoIT {
  private static final String COMMIT =
      "cd '%s'; git init -q; git add .; git -c user.name=test -c user.email= commit -qm sources";

  @TempDir static Path scratch;
  private static Account user;
  private static Path clone;
  private static Output first;
  private static Recording recording;

  @BeforeAll
  static void runInAFreshClone() throws Exception {
    Project.assumeInstalled("mvn");
    Project.assumeInstalled("git");
    user = Account.in(scratch);
    Path origin = scratch.resolve("origin");
    copySources(origin);
    user.succeed(COMMIT.formatted(origin));
    user.succeed("url='" + origin.toUri() + "'\n" + Docs.block("install.md", "From git", "sh"));
    clone = user.home().resolve(".local/src/runtrail");
    Path temp = Files.createDirectory(scratch.resolve("temp"));
    first = demo(temp);
    assertThat(first.exitCode()).as("%s", first).isZero();
    try (Stream<Path> folders = Files.list(temp)) {
      recording = Recording.allIn(folders.findAny().orElseThrow().resolve("logs")).get(0);
    }
  }

  @Test
  void printsTheReportAndEndsWithTheVerdict() {
    assertThat(first.stderr()).contains("building").hasLineCount(1);
    assertThat(first.stdout())
        .contains("## Files changed", "report verify " + recording.file())
        .endsWith("\n" + recording.verdict().line() + "\n");
    assertThat(recording.verdict().line()).startsWith("✓ chain intact");
    assertThat(scratch.resolve("usual-logs")).doesNotExist();
  }

  @Test
  void aSecondRunBuildsNothing(@TempDir Path temp) throws Exception {
    Output second = demo(temp);
    assertThat(second.stderr()).isEmpty();
    assertThat(second.exitCode()).isZero();
  }

  @Test
  void theInstalledCommandRecordsAProgram() throws Exception {
    assertThat(user.succeed("runtrail run -- java -jar app.jar; runtrail report"))
        .contains("✓ chain intact", "made.txt");
  }

  @Test
  void theJarIsTheSameAsThisBuildsOwn() throws Exception {
    assertThat(Files.mismatch(clone.resolve("agent/target/runtrail.jar"), Project.JAR))
        .as("the first byte that differs; after files were removed, run mvn clean")
        .isEqualTo(-1);
  }

  static Stream<Named<Function<String, Stream<Tampering>>>> kinds() {
    return Stream.of(
        Named.of("edit", Tampering::edits),
        Named.of("cut", Tampering::cuts),
        Named.of("insertion", Tampering::insertions),
        Named.of("swap", Tampering::swaps));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("kinds")
  void noChangeToItsLogVerifies(Function<String, Stream<Tampering>> kind, @TempDir Path dir)
      throws Exception {
    Path copy = dir.resolve(recording.file().getFileName());
    String log = recording.text();
    assertThat(isIntact(copy, log)).isTrue();

    assertThat(kind.apply(log).filter(it -> isIntact(copy, it.text())).map(Tampering::what))
        .isEmpty();

    Tampering last = kind.apply(log).reduce((earlier, later) -> later).orElseThrow();
    Files.writeString(copy, last.text());
    Output verify = Cli.run(dir, "report", "verify", copy.toString());
    assertThat(verify.exitCode()).as("%s: %s", last.what(), verify).isIn(1, 3);
  }

  private static boolean isIntact(Path file, String text) {
    // Emptying a file first would make the file system flush it each time.
    try (RandomAccessFile out = new RandomAccessFile(file.toFile(), "rw")) {
      out.write(text.getBytes(StandardCharsets.UTF_8));
      out.setLength(out.getFilePointer());
      return Verifier.verify(file).exitCode() == 0;
    } catch (NotALogException e) {
      return false;
    } catch (IOException e) {
      throw new AssertionError(e);
    }
  }

  private static Output demo(Path temp) throws Exception {
    Map<String, String> environment =
        Map.of(
            "TMPDIR", temp.toString(),
            "JAVA_HOME", Jdk.current().home().toString(),
            "MAVEN_OPTS", Project.MAVEN_REPOSITORY,
            "RUNTRAIL_AUDIT_DIR", scratch.resolve("usual-logs").toString());
    return Command.run(scratch, environment, List.of(clone.resolve("bin/demo").toString()));
  }

  private static void copySources(Path origin) throws IOException {
    List<String> parts =
        List.of(
            "bin",
            ".mvn",
            "pom.xml",
            "api/pom.xml",
            "api/src",
            "runtime/pom.xml",
            "runtime/src",
            "agent/pom.xml",
            "agent/src",
            "junit/pom.xml",
            "junit/src",
            "packaging/pom.xml",
            "integration-tests/pom.xml",
            "integration-tests/src");
    for (String part : parts) {
      try (Stream<Path> tree = Files.walk(Project.ROOT.resolve(part))) {
        for (Path file : tree.filter(Files::isRegularFile).toList()) {
          Path copy = origin.resolve(Project.ROOT.relativize(file));
          Files.createDirectories(copy.getParent());
          Files.copy(file, copy, COPY_ATTRIBUTES);
        }
      }
    }
  }
}
