package dev.runtrail.witness;

import static dev.runtrail.log.SampleLog.RUN_ID;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runtrail.TempDirForEachTry;
import dev.runtrail.fuzz.Bounds;
import dev.runtrail.fuzz.Mutator;
import dev.runtrail.log.LogFile;
import dev.runtrail.log.SampleLog;
import dev.runtrail.verify.Verdict.Kind;
import dev.runtrail.verify.Verifier;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.lifecycle.AddLifecycleHook;
import org.junit.jupiter.api.io.TempDir;

@AddLifecycleHook(TempDirForEachTry.class)
class WitnessFuzzTest {
  private static final String LOG = new String(SampleLog.everyType(), ISO_8859_1);
  private static final String OTHER_RUN = RUN_ID.replace("ab", "cd");
  private static final String OTHER_GREETING =
      Client.greeting(OTHER_RUN, "0123456789abcdef".repeat(2));

  private final SigningKey key = Client.key(1);
  private final List<Checkpoint> signed =
      List.of(
          new Checkpoint(RUN_ID, 1, "a".repeat(64), Instant.EPOCH),
          new Checkpoint(RUN_ID, 19, "b".repeat(64), Instant.EPOCH));
  private final String notes =
      new String(key.sign(signed.get(0).text()), UTF_8)
          + new String(key.sign(signed.get(1).text()), UTF_8);
  @TempDir Path dir;

  WitnessFuzzTest() throws IOException {}

  @Property(seed = "1", tries = 100)
  void aSpoiledSessionLeavesTheSameGoodCopyHoweverItIsSplit(@ForAll Random random)
      throws IOException {
    Mutator mutator = new Mutator(random);
    byte[] script = mutator.mutate(Client.GREETING + LOG).getBytes(ISO_8859_1);
    Path whole = dir.resolve("whole");
    Path split = dir.resolve("split");

    List<String> refusals =
        Bounds.within(script.length, () -> refusals(whole, script, script.length));

    assertThat(refusals(split, script, mutator.size())).isEqualTo(refusals);
    assertThat(Files.readString(split)).isEqualTo(Files.readString(whole));
    assertThat(Verifier.verify(whole).kind())
        .isEqualTo(Files.readString(whole, ISO_8859_1).equals(LOG) ? Kind.INTACT : Kind.INCOMPLETE);
  }

  @Property(seed = "2", tries = 10)
  void oneClientsRubbishChangesNoOtherRun(@ForAll Random random) throws IOException {
    Mutator mutator = new Mutator(random);
    String theirs = new SampleLog(OTHER_RUN, "/", "Main").end().seal().text();
    String start = theirs.substring(0, theirs.indexOf('\n') + 1);
    String rest = theirs.substring(start.length());
    Path copy = dir.resolve(LogFile.name(OTHER_RUN));
    Path checkpoints = dir.resolve(LogFile.checkpointsName(OTHER_RUN));
    String posing = Client.greeting(OTHER_RUN, Client.SECRET);
    try (Archive archive = new Archive(dir, key, notice -> {})) {
      Client.visit(archive, (OTHER_GREETING + start).getBytes(UTF_8), 100);
      String before = Files.readString(checkpoints);
      for (String real :
          List.of(Client.GREETING + LOG, Client.GREETING + rest, posing + rest, posing + theirs)) {
        Client.visit(archive, mutator.mutate(real).getBytes(ISO_8859_1), mutator.size());
      }
      assertThat(Files.readString(copy)).isEqualTo(start);
      assertThat(Files.readString(checkpoints)).isEqualTo(before);
      Client.visit(archive, (OTHER_GREETING + rest).getBytes(UTF_8), 100);
    }
    assertThat(Files.readString(copy)).isEqualTo(theirs);
  }

  @Property(seed = "3", tries = 50)
  void spoiledCheckpointsSayNothingThatWasNotSigned(@ForAll Random random) throws IOException {
    byte[] bytes = new Mutator(random).mutate(notes.getBytes(UTF_8));
    Path file = Files.write(dir.resolve("checkpoints"), bytes);
    Bounds.within(
        bytes.length,
        () -> {
          try {
            return assertThat(Checkpoints.read(file, RUN_ID, key.verifier()).values())
                .isSubsetOf(signed);
          } catch (Checkpoints.UnusableException e) {
            return assertThat(e)
                .hasMessageMatching("in the checkpoints, line \\d+ [a-z ]+|this key signed none.*");
          }
        });
  }

  @Property(seed = "4", tries = 200)
  void aSpoiledKeyIsTheSameKeyOrIsRefusedByName(@ForAll Random random) throws IOException {
    String real = key.verifier().format();
    Path file =
        Files.writeString(dir.resolve("key"), new Mutator(random).mutate(real + "\n"), ISO_8859_1);
    try {
      assertThat(VerifierKey.load(file).format()).isEqualTo(real);
    } catch (IOException e) {
      assertThat(e).hasMessageStartingWith(file + " is ");
    }
  }

  private static List<String> refusals(Path copy, byte[] script, int step) throws IOException {
    try (FileChannel file = Appends.open(copy)) {
      List<String> replies =
          Client.visit((runId, secret) -> new HeldRun(runId, file), script, step);
      assertThat(replies).allMatch(reply -> reply.matches("ok \\d+|no [ -~]+"));
      return replies.stream().filter(reply -> reply.startsWith("no ")).toList();
    }
  }
}
