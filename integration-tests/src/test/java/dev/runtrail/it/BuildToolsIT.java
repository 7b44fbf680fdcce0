package dev.runtrail.it;

import static dev.runtrail.it.harness.KernelTrace.Kind.DELETE;
import static dev.runtrail.it.harness.KernelTrace.Kind.READ;
import static dev.runtrail.it.harness.KernelTrace.Kind.WRITE;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.runtrail.bench.SampleProject;
import dev.runtrail.it.harness.Host;
import dev.runtrail.it.harness.Jdk;
import dev.runtrail.it.harness.KernelTrace;
import dev.runtrail.it.harness.KernelTrace.Access;
import dev.runtrail.it.harness.KernelTrace.Kind;
import dev.runtrail.it.harness.OnEveryJdk;
import dev.runtrail.it.harness.Project;
import dev.runtrail.it.harness.Recording;
import dev.runtrail.log.FileDelete;
import dev.runtrail.log.FileRead;
import dev.runtrail.log.FileRef;
import dev.runtrail.log.FileWrite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Maven and javac, with the kernel as the witness of what they did. */
class BuildToolsIT {
  private static final int CLASSES = 12;
  private static final String SOURCE = "src/main/java/sample/Step11.java";

  @TempDir Path scratch;

  @BeforeEach
  void needsStrace() {
    Project.assumeInstalled("strace");
  }

  @OnEveryJdk
  void mavenLeavesOneRecordForEachFileOperation(Jdk jdk) throws Exception {
    Project.assumeInstalled("mvn");
    Host.Program maven = agent -> List.of("env", "MAVEN_OPTS=" + String.join(" ", agent), "mvn");
    Host host =
        traced(maven)
            .environment("JAVA_HOME", jdk.home().toString())
            .arguments("-B", "-q", "--offline", Project.MAVEN_REPOSITORY)
            .arguments("clean", "package", "shade:shade");

    assertThat(recordsMatchingTheKernel(host))
        .contains(
            new Access(READ, "pom.xml"),
            new Access(READ, SOURCE),
            new Access(DELETE, "target/classes/Stale.class"),
            new Access(DELETE, "target/classes"),
            new Access(WRITE, "target/classes/sample/Step11.class"),
            new Access(WRITE, "target/classes/step10.properties"),
            new Access(DELETE, "target/sample-1.jar"),
            new Access(WRITE, "target/original-sample-1.jar"));
  }

  @OnEveryJdk
  void javacLeavesOneRecordForEachFileOperation(Jdk jdk) throws Exception {
    assertThat(recordsMatchingTheKernel(javac(jdk, List.of())))
        .contains(
            new Access(READ, SOURCE),
            new Access(READ, "src/main/java/sample/Step5.java"),
            new Access(WRITE, "target/classes/sample/Step11.class"));
  }

  @Test
  void theComparisonFailsForWhatHappensOutsideTheJvm() throws Exception {
    String script = "cat pom.xml > copy && mv copy moved && rm pom.xml && exec \"$@\"";
    Host host = javac(Jdk.current(), List.of("sh", "-c", script, "sh"));

    String failure = catchThrowable(() -> recordsMatchingTheKernel(host)).getMessage();

    assertThat(failure.substring(failure.indexOf("could not find")))
        .doesNotContain("Step")
        .contains(
            new Access(READ, "pom.xml").toString(),
            new Access(WRITE, "copy").toString(),
            new Access(DELETE, "copy").toString(),
            new Access(WRITE, "moved").toString(),
            new Access(DELETE, "pom.xml").toString());
  }

  private Host javac(Jdk jdk, List<String> before) throws IOException {
    Host.Program javac =
        agent -> {
          List<String> words = new ArrayList<>(before);
          words.add(jdk.tool("javac"));
          agent.forEach(option -> words.add("-J" + option));
          return words;
        };
    return traced(javac).arguments("-sourcepath", "src/main/java", "-d", "target/classes", SOURCE);
  }

  private Host traced(Host.Program program) throws IOException {
    Path bare = Files.createDirectory(scratch.resolve("bare"));
    Path recorded = Files.createDirectory(scratch.resolve("recorded"));
    Host.Program underStrace =
        agent ->
            Stream.of(
                    KernelTrace.launcher(agent.isEmpty() ? bare : recorded), program.command(agent))
                .flatMap(List::stream)
                .toList();
    return new Host(scratch, underStrace)
        .setUp(
            workspace -> {
              SampleProject.write(workspace, CLASSES);
              Path classes = Files.createDirectories(workspace.resolve("target/classes"));
              Files.writeString(classes.resolve("Stale.class"), "of an earlier build");
            });
  }

  private List<Access> recordsMatchingTheKernel(Host host) throws Exception {
    Recording recording = host.recordAsBare();
    assertThat(host.output().exitCode()).as("%s", host.output()).isZero();
    assertThat(recording.unfinished()).isEmpty();
    Path workspace = host.workspace();
    List<Access> records = inWorkspace(recording, workspace);

    // In the bare run every call is the program's own, so even the counts must agree.
    assertThat(records)
        .containsExactlyInAnyOrderElementsOf(KernelTrace.read(scratch.resolve("bare"), workspace));

    // In the recorded run, Runtrail also opens the files that it has to hash.
    Set<String> hashed = records.stream().map(Access::path).collect(toSet());
    assertThat(KernelTrace.read(scratch.resolve("recorded"), workspace))
        .containsAll(records)
        .allMatch(it -> it.kind() == READ ? hashed.contains(it.path()) : records.contains(it));
    return records;
  }

  private static List<Access> inWorkspace(Recording recording, Path workspace) {
    return Stream.of(
            accesses(READ, recording.all(FileRead.class).stream().map(FileRead::file), workspace),
            accesses(
                WRITE, recording.all(FileWrite.class).stream().map(FileWrite::file), workspace),
            accesses(
                DELETE, recording.all(FileDelete.class).stream().map(FileDelete::file), workspace))
        .flatMap(accesses -> accesses)
        .toList();
  }

  private static Stream<Access> accesses(Kind kind, Stream<FileRef> files, Path workspace) {
    return files
        .map(file -> Path.of(file.path()))
        .filter(path -> path.startsWith(workspace))
        .map(path -> new Access(kind, workspace.relativize(path).toString()));
  }
}
