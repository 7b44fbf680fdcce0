package dev.runtrail.witness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.runtrail.log.SampleLog;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NotesTest {
  private final SigningKey key = Client.key(1);

  NotesTest() throws IOException {}

  /** The format's well-known test vector. */
  @Test
  void verifiesANoteThatAnotherImplementationSigned(@TempDir Path dir) throws Exception {
    String spelled = "example.com/foo+530d903a+AekyeRrm56hApGFkyQR4ZCbV54Id2LKaANYcrnKv3U2k";
    VerifierKey theirs = VerifierKey.load(Files.writeString(dir.resolve("key"), spelled));
    String note =
        "This is an example message.\n\n— example.com/foo Uw2QOkn8srV1yJGh2VYRlL1Tnagv1YEq6TfXppzi2"
            + "ONncAlTgK7Ztg1ERYNZXsYjOBH3mFXmRKuwHjG1Yu72IneyaQM=\n";

    assertThat(verified(note, theirs)).containsExactly("This is an example message.\n");
    assertThat(verified(note.replace("an ex", "no ex"), theirs)).isEmpty();
    assertThat(verified(note, key.verifier())).isEmpty();
    assertThat(new NoteReader(new StringReader(note)).next().format()).isEqualTo(note);
    assertThat(theirs.format()).isEqualTo(spelled);
  }

  @Property(seed = "1", tries = 30)
  void checkpointsReadBackAlsoAfterAnEditorSavedThem(
      @ForAll @Size(max = 3) List<@LongRange(min = 1, max = 1L << 53) Long> lengths,
      @ForAll @IntRange(max = 2) int editor)
      throws Exception {
    List<Checkpoint> checkpoints = lengths.stream().map(NotesTest::checkpoint).toList();
    StringBuilder file = new StringBuilder();
    for (Checkpoint checkpoint : checkpoints) {
      file.append(new String(key.sign(checkpoint.text()), UTF_8));
    }
    String ending = List.of("\n", "\r", " \r\n\r\n").get(editor);
    String text = "\uFEFF" + file.toString().replace("\n", ending).strip();

    assertThat(verified(text, key.verifier()).stream().map(Checkpoint::parse).toList())
        .isEqualTo(checkpoints);
  }

  @Property(seed = "2", tries = 400)
  void noEditYieldsATextThatWasNotSigned(
      @ForAll @IntRange(max = 9999) int place,
      @ForAll @IntRange(max = 4) int removed,
      @ForAll @StringLength(max = 4) @Chars({'\n', ' ', '—', '1', 'A', '=', '+', '\0'}) String put)
      throws IOException {
    String text = checkpoint(7).text();
    String notes = new String(key.sign(text), UTF_8).repeat(2);
    int at = place % (notes.length() - removed);
    try {
      assertThat(
              verified(
                  notes.substring(0, at) + put + notes.substring(at + removed), key.verifier()))
          .isSubsetOf(text);
    } catch (NoteReader.MalformedException e) {
      assertThat(e).hasMessageMatching("line \\d+ is not a signature");
    }
  }

  @Property(seed = "3")
  void anyTextIsNoKeyAndNoCheckpoint(@ForAll String text) {
    assertThat(KeyText.parse(text)).isNull();
    assertThat(Checkpoint.parse(checkpoint(1).text().replace("1970", "x" + text))).isNull();
  }

  @Test
  void signaturesOfOtherKeysAreIgnored() throws Exception {
    String text = checkpoint(1).text();
    String foreign = new Note.Signature("witness", new byte[4700]).line().repeat(16);
    assertThat(verified(new String(key.sign(text), UTF_8) + foreign, key.verifier()))
        .containsExactly(text);
  }

  @Test
  void aNoteHasABound() {
    assertThatThrownBy(() -> verified("text\n".repeat(100_000), key.verifier()))
        .hasMessageEndingWith("too long");
  }

  private static Checkpoint checkpoint(long records) {
    return new Checkpoint(SampleLog.RUN_ID, records, "a".repeat(64), Instant.EPOCH);
  }

  private static List<String> verified(String file, VerifierKey key)
      throws IOException, NoteReader.MalformedException {
    List<String> texts = new ArrayList<>();
    NoteReader notes = new NoteReader(new StringReader(file));
    for (Note note; (note = notes.next()) != null; ) {
      for (Note.Signature signature : key.signaturesOn(note)) {
        if (key.verifies(note, signature)) {
          texts.add(note.text());
        }
      }
    }
    return texts;
  }
}
