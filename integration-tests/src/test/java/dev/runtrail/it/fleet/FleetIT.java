package dev.runtrail.it.fleet;

import static java.nio.file.attribute.PosixFilePermissions.fromString;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runtrail.it.harness.Cli;
import dev.runtrail.it.harness.Command;
import dev.runtrail.it.harness.Command.Output;
import dev.runtrail.it.harness.Docs;
import dev.runtrail.it.harness.Jdk;
import dev.runtrail.it.harness.Project;
import dev.runtrail.it.harness.Recording;
import dev.runtrail.log.LogFile;
import dev.runtrail.verify.Verifier;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two machines send their logs through restarts, a kill and an outage. */
class FleetIT {
  private static final String STRANGE = "größe 漢字 😀 \u007f\u0085\u2028 \t\n\"\\ %msg% #012 ";

  @TempDir static Path scratch;
  private static Path central;
  private static LiveLog live;
  private static LiveLog unfinished;
  private static Path demo;

  @BeforeAll
  static void ship() throws Exception {
    Project.assumeInstalled("rsyslogd");
    Project.assumeInstalled("openssl");
    try (Fleet fleet = new Fleet(scratch)) {
      central = fleet.central();
      Process collector = fleet.collector();
      Process first = fleet.sender("one");
      fleet.sender("two");
      live = new LiveLog(fleet.logsOn("one")).read(STRANGE, 1).longestRecord();
      demo = recordTheDemo(fleet.logsOn("two"));
      leaveWhatMustStay(fleet.logsOn("two"));
      fleet.await("a live log", () -> hasArrived(live.path()));

      first.destroyForcibly().waitFor();
      live.read("while the sender was dead", 3);
      Process second = fleet.sender("one");
      fleet.await("a restart", () -> hasArrived(live.path()) && hasArrived(demo));

      collector.destroyForcibly().waitFor();
      int said = fleet.errors().length();
      live.read("during an outage", 300);
      fleet.await("an outage", () -> fleet.errors().indexOf("omrelp", said) >= 0);
      second.destroy();
      fleet.await("a stop", () -> !second.isAlive());
      live.seal();
      unfinished = new LiveLog(fleet.logsOn("two")).read("a", 1);
      fleet.collector();
      fleet.sender("one");
      fleet.await("the end", () -> hasArrived(live.path()) && hasArrived(unfinished.path()));
    }
  }

  @Test
  void eachCopyHasTheVerdictAndTheRecordsOfItsLog() throws Exception {
    List<String> lines = Files.readAllLines(live.path());
    assertThat(lines.get(2).length()).isGreaterThan(1_000_000);
    assertThat(Files.readAllLines(copyOf(live.path()))).hasSizeGreaterThan(lines.size());

    Output all = runtrail("report", "verify", "--all", "--dir", central.toString());

    assertThat(all.stdout()).hasLineCount(3);
    for (Path log : List.of(live.path(), demo, unfinished.path())) {
      assertThat(all.stdout()).contains(Verifier.verify(log).line());
    }
    assertThat(all.stdout().lines().filter(line -> line.contains("✓ chain intact"))).hasSize(2);
    assertThat(runtrail("report", "--format", "json", copyOf(live.path()).toString()).stdout())
        .isEqualTo(runtrail("report", "--format", "json", live.path().toString()).stdout());
  }

  @Test
  void onlyLogsArriveAndTheyArePrivate() throws Exception {
    assertThat(Files.getPosixFilePermissions(central)).isEqualTo(fromString("rwx------"));
    assertThat(filesIn(central.getParent()))
        .containsExactlyInAnyOrder(copyOf(live.path()), copyOf(demo), copyOf(unfinished.path()));
    assertThat(Files.getPosixFilePermissions(copyOf(demo))).isEqualTo(fromString("rw-------"));
  }

  @Test
  void theDocumentedQueriesCountEachRecordOnce(@TempDir Path folder) throws Exception {
    Project.assumeInstalled("duckdb");
    for (Path copy : filesIn(central)) {
      String text = Files.readString(copy);
      Files.writeString(folder.resolve(copy.getFileName()), text + text + "{\"host\":\"torn");
    }
    String queries = String.join(".print ---\n", Docs.blocks("fleet.md", "sql"));
    Files.writeString(folder.resolve("queries"), queries);

    Output output =
        Command.run(
            folder,
            "sh",
            "-c",
            "duckdb -bail -list -noheader -cmd 'SET autoinstall_known_extensions = false'"
                + " -init \"$0\" < queries",
            Fleet.FILES.resolve("views.sql").toString());

    assertThat(output.exitCode()).as("%s", output).isZero();
    String[] answers = output.stdout().split("---\n", -1);
    assertThat(answers).hasSize(4);
    assertThat(answers[0]).matches("[^|]+\\|.*/workspace/\\.env\\|http://127.0.0.1:\\d+\\|3\n");
    assertThat(answers[1]).matches("\\d{4}-\\d\\d-\\d\\d\\|scripted-coder\\|7\\|\\d+\\|\\d+\n");
    assertThat(answers[2]).isEqualTo("grep|1|1\nsort|1|1\nsh|1|2\n");
    assertThat(answers[3]).matches(unfinished.runId() + "\\|[^|]+\\|0\\|0\\|0\\|false\n");
  }

  @Test
  void aSenderCannotChooseAPathAndAStrangerIsRefused(@TempDir Path folder) throws Exception {
    try (Fleet fleet = new Fleet(folder)) {
      // The same sender, except that it gives two of the five records a bad name.
      Path wrongNames = folder.resolve("wrong-names.conf");
      Files.writeString(
          wrongNames,
          Files.readString(Fleet.FILES.resolve("sender.conf"))
              .replace(
                  "  if $.run != ",
                  """
                  if $msg contains "project/first" then set $.run = "/../../" & $.run;
                  if $msg contains "project/second" then set $.run = $.run & "/../../out";
                  if $.run !=\s"""));
      String reissue = "cp ../pki/ca.* .; issue sender someone.example.com";
      Path otherName = fleet.certificates("other-name", reissue);
      Path otherAuthority = fleet.certificates("other-authority", "cp ../pki/ca.pem .");
      LiveLog log = new LiveLog(fleet.logsOn("one")).read("first", 1).read("second", 1).seal();
      new LiveLog(fleet.logsOn("stranger")).seal();
      fleet.collector();
      fleet.sender("one", wrongNames, Map.of());
      for (Path keys : List.of(otherName, otherAuthority)) {
        Map<String, String> own = Map.of("CREDENTIALS_DIRECTORY", keys.toString());
        fleet.sender("stranger", Fleet.FILES.resolve("sender.conf"), own);
      }
      Path copy = fleet.central().resolve(log.path().getFileName());

      fleet.await("the seal", () -> Files.exists(copy) && Files.readString(copy).contains("seal"));
      fleet.await("a refused name", () -> fleet.errors().contains("someone.example.com"));
      fleet.await("a refused issuer", () -> fleet.errors().contains("certificate verify failed"));

      assertThat(filesIn(fleet.central().getParent())).containsExactly(copy);
      assertThat(copy).content().hasLineCount(3);
    }
  }

  private static Path recordTheDemo(Path logs) throws Exception {
    Path temp = Files.createDirectory(scratch.resolve("demo"));
    String agent = Project.DEMO_AGENT.toString();
    Command.run(
        temp,
        Jdk.current().tool("java"),
        "-Djava.io.tmpdir=" + temp,
        "-cp",
        agent,
        "dev.runtrail.demo.Demo",
        Project.JAR.toString(),
        agent);
    Path key = filesIn(temp).stream().filter(it -> it.endsWith("hash.key")).findAny().orElseThrow();
    Files.createDirectories(logs.getParent());
    return Recording.allIn(Files.move(key.getParent(), logs)).get(0).file();
  }

  private static void leaveWhatMustStay(Path logs) throws IOException {
    String id = "2027-01-02T07-27-51-556Z-0123456789ab";
    Path bundle = Files.createDirectory(logs.resolve(LogFile.bundleName(id)));
    Files.copy(demo, bundle.resolve(LogFile.name(id)));
    Path secret = Files.writeString(scratch.resolve("secret"), "{\"password\":\"hunter2\"}\n");
    Files.createSymbolicLink(logs.resolve(LogFile.name(id)), secret);
  }

  private static boolean hasArrived(Path log) throws IOException {
    return Files.exists(copyOf(log)) && Verifier.verify(copyOf(log)).equals(Verifier.verify(log));
  }

  private static Path copyOf(Path log) {
    return central.resolve(log.getFileName());
  }

  private static List<Path> filesIn(Path folder) throws IOException {
    try (Stream<Path> tree = Files.walk(folder)) {
      return tree.filter(Files::isRegularFile).toList();
    }
  }

  private static Output runtrail(String... arguments) throws Exception {
    return Cli.run(scratch, arguments);
  }
}
