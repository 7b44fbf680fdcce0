package dev.runtrail.capture.carry;

import static dev.runtrail.capture.carry.Known.prose;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.runtrail.capture.errand.Errands;
import dev.runtrail.log.Carried;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import org.junit.jupiter.api.Test;

class ContentsTest {
  private static final String NOTICE = "Copyright and licence\n" + prose(99, 15);
  private static final String OPENING =
      "/*\n" + NOTICE + "*/\npackage a;\n\n" + prose(98, 20).replaceAll("(?m)^", "import ");

  @Test
  void aFileIsFoundWholeInALongHistory() {
    String file = prose(1, 100);
    Known known = new Known().read("/a", file).read("/b", prose(2, 100));

    assertThat(known.inPrompt(prose(3, 20_000) + Known.numbered(file, "%d| ") + prose(4, 100)))
        .containsExactly(new Carried("/a", file.length(), false, false));
  }

  @Test
  void aTinyFileIsFoundOnlyWhole() {
    String script = "price=$1\npercent=$2\n\necho $((price + 1))\n";
    Known known =
        new Known().read("/a.sh", script).read("/b.py", "from pathlib import PurePosixPath\n");

    assertThat(known.inPrompt(Known.numbered(script, "%d: ") + "from pathlib import PurePosixPath"))
        .containsExactly(new Carried("/a.sh", script.length(), false, false));
    assertThat(known.inPrompt(script.substring(3))).isEmpty();
  }

  @Test
  void aQuoteIsMeasured() {
    String file = prose(1, 400);

    assertThat(new Known().read("/a", file).inPrompt(file.substring(4000, 12_000)))
        .singleElement()
        .satisfies(found -> assertThat(found.bytes()).isBetween(6000L, 10_000L));
  }

  @Test
  void aNoticeAndImportsAreNoEvidence() {
    Known known =
        new Known().read("/A.java", OPENING + prose(1, 3)).read("/LICENSE", prose(5, 200) + NOTICE);

    assertThat(known.pathsInPrompt(OPENING + prose(2, 50))).isEmpty();
    assertThat(known.pathsInPrompt(OPENING + prose(1, 3))).containsExactly("/A.java");
    assertThat(known.pathsInPrompt(prose(5, 200) + NOTICE)).containsExactly("/LICENSE");
  }

  @Test
  void textThatTwoFilesShareIsPutDownToTheLikelier() {
    String shared = prose(1, 60);
    Known known = new Known().read("/a", prose(2, 40) + shared).read("/b", shared + prose(3, 40));

    assertThat(known.pathsInPrompt(shared)).containsExactly("/a", "/b");
    assertThat(known.pathsInPrompt(prose(2, 40) + shared)).containsExactly("/a");
  }

  @Test
  void textThatManyFilesShareIsNoEvidence() {
    Known known = new Known();
    IntStream.range(0, 9).forEach(i -> known.read("/" + i, prose(i, 40) + prose(100, 60)));

    assertThat(known.pathsInPrompt(prose(100, 60))).isEmpty();
    assertThat(known.pathsInPrompt(prose(8, 40) + prose(100, 60))).containsExactly("/8");
  }

  @Test
  void equalFilesAreAllNamed() {
    Known known = new Known().read("/a", prose(1, 100)).read("/copy", prose(1, 100));

    assertThat(known.pathsInPrompt(prose(1, 30))).containsExactly("/a", "/copy");
  }

  @Test
  void everyVersionOfAnEditedFileIsFound() {
    Known known = new Known();
    IntStream.range(0, 30).forEach(edit -> known.read("/a", prose(100, 50) + prose(edit, 20)));

    assertThat(known.pathsInPrompt(prose(0, 20))).containsExactly("/a");
    assertThat(known.pathsInPrompt(prose(100, 30))).containsExactly("/a");
  }

  @Test
  void filesAreFoundAlikeWhetherOrNotThereIsRoomToPutOffTheirFingerprints() {
    List<List<Carried>> found = new ArrayList<>();
    for (int room : new int[] {0, 100 << 10, 16 << 20}) {
      Known known = new Known(new Errands(room), 64 << 20);
      for (int i = 0; i < 40; i++) {
        known.read("/" + i % 12, prose(i % 3, 20) + prose(i % 24, i % 5 == 0 ? 3000 : 5));
      }
      found.add(known.inPrompt(prose(1, 20) + prose(10, 100) + prose(0, 20) + prose(3, 5)));
    }

    assertThat(found.get(0)).hasSizeGreaterThan(1);
    assertThat(found).containsOnly(found.get(0));
  }

  @Test
  void theFirstFileOfARunIsFoundInARequestThatBeganBeforeItWasRead() {
    Known known = new Known();
    byte[] text = prose(1, 100).getBytes(UTF_8);
    RequestSearch search = known.contents.search();
    known.read("/upload", text);
    search.accept(text, 0, text.length);

    assertThat(search.finish()).containsExactly(new Carried("/upload", text.length, false, false));
  }

  @Test
  void aFileWhoseErrandFailedIsLearntAgainAtItsNextRead() {
    Contents contents = new Known().contents;
    contents.enqueue(
        new Version("/a", "hash", 1, false, false),
        0,
        () -> {
          throw new StackOverflowError();
        });
    assertThat(contents.learn("/a", "hash", 1, false, 0)).isNull();

    assertThatThrownBy(contents::search).isInstanceOf(StackOverflowError.class);

    assertThat(contents.learn("/a", "hash", 1, false, 0)).isNotNull();
  }

  @Test
  void anImageIsFoundRawAndInBase64() {
    byte[] image = new byte[200_000];
    new Random(1).nextBytes(image);
    Known known = new Known().read("/a.png", image);
    Carried whole = new Carried("/a.png", image.length, false, false);

    assertThat(known.inBody(image)).containsExactly(whole);
    assertThat(known.inPrompt("data:image/png;base64," + Base64.getEncoder().encodeToString(image)))
        .containsExactly(whole);
  }

  @Test
  void atTheBoundTheOldestFilesGoButNoSecrets() {
    Known known = new Known(256 << 10).read("/.env", "TOKEN=q8Zr2LmP");
    IntStream.range(0, 10).forEach(i -> known.read("/" + i, prose(i, 100)));
    assertThat(known.contents.forgotSome()).isFalse();

    IntStream.range(10, 300).forEach(i -> known.read("/" + i, prose(i, 100)));

    assertThat(known.contents.forgotSome()).isTrue();
    assertThat(known.pathsInPrompt(prose(0, 100) + prose(299, 100) + "q8Zr2LmP"))
        .containsExactly("/.env", "/299");
  }

  @Property(seed = "45")
  void aPreambleNeverPassesTheFirstLineOfCode(
      @ForAll @Chars({'/', '*', '#', '\n', ' ', '"', '<', '?', 'a'}) String start) {
    byte[] text = (start + "\n*/ \"\"\"\ncode\nimport late\n").getBytes(UTF_8);
    byte[] plain = ("code " + start + "\nimport late\n").getBytes(UTF_8);

    assertThat(Preamble.length(text, text.length)).isBetween(0, text.length);
    assertThat(Preamble.length(plain, plain.length)).isZero();
  }
}
