package dev.runtrail.witness;

import static dev.runtrail.log.SampleLog.RUN_ID;
import static dev.runtrail.witness.Client.GREETING;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runtrail.TempDirForEachTry;
import dev.runtrail.log.LogFile;
import dev.runtrail.log.SampleLog;
import dev.runtrail.verify.Verdict;
import dev.runtrail.verify.Verdict.Kind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.lifecycle.AddLifecycleHook;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@AddLifecycleHook(TempDirForEachTry.class)
class SessionTest {
  @TempDir Path dir;
  private final SampleLog sample = new SampleLog().add(SampleLog.read("a")).end().seal();
  private final String log = sample.text();

  SessionTest() throws IOException {}

  @Property(seed = "1", tries = 40)
  void aLogArrivesWholeHoweverItIsCutUpAndInterrupted(
      @ForAll @IntRange(min = 1, max = 400) int step, @ForAll @IntRange(max = 9999) int cut)
      throws IOException {
    String first = log.substring(0, cut % (log.length() + 1));
    int kept = first.lastIndexOf('\n') + 1;

    assertThat(Client.visit(dir, bytes(GREETING + first), step)).endsWith("ok " + kept);
    assertThat(Client.visit(dir, bytes(GREETING + "\n" + log.substring(kept)), step))
        .contains("ok " + kept)
        .endsWith("ok " + log.length());

    assertThat(Files.readString(copy())).isEqualTo(log);
    assertThat(verdict().kind()).isEqualTo(Kind.INTACT);
  }

  @Property(seed = "2", tries = 200)
  void whateverIsSentTheCopyIsAGoodChainThatWasSent(
      @ForAll @IntRange(max = 9999) int place,
      @ForAll @IntRange(max = 3) int removed,
      @ForAll @Size(max = 6) byte[] rubbish)
      throws IOException {
    String good = GREETING + log;
    int at = place % (good.length() - removed);
    String sent =
        good.substring(0, at) + new String(rubbish, ISO_8859_1) + good.substring(at + removed);

    List<String> replies = Client.visit(dir, bytes(sent), 100);

    assertThat(replies).isNotEmpty().allMatch(reply -> reply.matches("(?s)(ok \\d+|no(te)? .+)"));
    if (Files.exists(copy()) && Files.size(copy()) > 0) {
      assertThat(sent.replaceAll("\n+", "\n")).contains(Files.readString(copy(), ISO_8859_1));
      assertThat(verdict().kind()).isNotEqualTo(Kind.BROKEN);
    }
  }

  @Property(seed = "3", tries = 100)
  void rubbishLeavesNoFile(@ForAll byte[] rubbish) throws IOException {
    assertThat(Client.visit(dir, rubbish, 7)).allMatch(reply -> reply.startsWith("no "));
    assertThat(dir.toFile().list()).containsExactly("witness.lock");
  }

  @ParameterizedTest
  @ValueSource(strings = {"../escape", RUN_ID + "/..", ""})
  void aRunIdIsNoPath(String runId) throws IOException {
    assertThat(Client.visit(dir, Client.greeting(runId, Client.SECRET))).startsWith("no the greet");
  }

  @Test
  void anotherClientCanNeitherContinueNorReplaceARun() throws IOException {
    String start = sample.lines().get(0) + "\n";
    Client.visit(dir, GREETING + start);
    String stranger = Client.greeting(RUN_ID, "6".repeat(32));

    assertThat(Client.visit(dir, stranger + log.substring(start.length()))).contains("another");
    assertThat(Client.visit(dir, stranger + log)).contains("another source");
    assertThat(Client.visit(dir, GREETING + log)).startsWith("no the line for seq 1 has seq 0");
    assertThat(Files.readString(copy())).isEqualTo(start);
  }

  @Test
  void aLogMustBeThatOfTheRunInTheGreeting() throws IOException {
    String other = Client.greeting(RUN_ID.replace("ab", "cd"), Client.SECRET);
    assertThat(Client.visit(dir, other + log)).endsWith("does not start this run");
  }

  @Test
  void nothingFollowsASealEvenAfterARestart() throws IOException {
    Client.visit(dir, GREETING + log);
    String more = sample.add(SampleLog.read("late")).text().substring(log.length());
    assertThat(Client.visit(dir, GREETING + more)).endsWith("follows the seal");
  }

  @Test
  void anEmptyLineIsAQuestionAlsoWhenItArrivesBetweenRecords() throws IOException {
    assertThat(Client.visit(dir, GREETING + log.replace("\n", "\n\n\n"))).startsWith("ok");
    assertThat(Files.readString(copy())).isEqualTo(log);
  }

  @Test
  void aLineThatIsNotCanonicalIsRefused() throws IOException {
    assertThat(Client.visit(dir, GREETING + log.replace(",", ",\r"))).endsWith("canonical JSON");
  }

  @Test
  void anEndlessLineIsRefused() throws IOException {
    assertThat(Client.visit(dir, GREETING + "x".repeat(3 << 20)))
        .isEqualTo("no a line is too long");
  }

  @Test
  void whatACrashToreIsDroppedBeforeTheRunResumes() throws IOException {
    String start = sample.lines().get(0) + "\n";
    Client.visit(dir, GREETING + start);
    Files.writeString(copy(), "{\"byt", APPEND);
    Files.writeString(
        dir.resolve(LogFile.checkpointsName(RUN_ID)), "runtrail\n2027\n\n— w", APPEND);

    Client.visit(dir, GREETING + log.substring(start.length()));

    assertThat(verdict().kind()).isEqualTo(Kind.INTACT);
  }

  private Path copy() {
    return dir.resolve(LogFile.name(RUN_ID));
  }

  private Verdict verdict() throws IOException {
    return WitnessCheck.verify(copy(), Client.key(1).verifier(), null);
  }

  private static byte[] bytes(String text) {
    return text.getBytes(ISO_8859_1);
  }
}
