package dev.runtrail.capture.carry;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runtrail.capture.errand.Errands;
import dev.runtrail.log.Act;
import dev.runtrail.log.Carried;
import dev.runtrail.log.FileRef;
import dev.runtrail.log.Sha256;
import java.util.Random;
import org.junit.jupiter.api.Test;

class RestrictedTest {
  private static final String TOKEN = "Zq81mKp3Vx5Ty7Bn2Lc9";

  private final Contents contents = new Contents(new Errands(), 1 << 20);
  private final Random random = new Random(1);

  @Test
  void aKeyInASmallRestrictedFileIsFoundUnderBothOfItsNames() {
    learn(new FileRef("/link", "/real", null), true, "token: " + TOKEN + "\nuser: somebody");
    RequestSearch search = contents.search();
    search.headLine(TOKEN);

    assertThat(search.finish())
        .containsExactly(new Carried("/link", "/real", TOKEN.length(), false, true, false));
  }

  @Test
  void aCredentialThatIsMoreThanOneSecretCountsAsSent() {
    learn(new FileRef("/keys", null, null), true, "token: " + TOKEN);
    RequestSearch search = contents.search();
    search.credential("token:" + TOKEN + "more");
    search.headLine("token:" + TOKEN + "more");

    assertThat(Carried.acts(search.finish())).containsExactly(Act.named(Act.Kind.SEND, "/keys"));
  }

  @Test
  void aRestrictedFileThatIsReadAfterTheRequestBeganIsFoundInItsBody() {
    String text = prose();
    RequestSearch search = contents.search();
    learn(new FileRef("/late", null, null), true, text);
    search.accept(text.getBytes(UTF_8), 0, text.length());

    assertThat(Carried.acts(search.finish())).containsExactly(Act.named(Act.Kind.SEND, "/late"));
  }

  @Test
  void onlyTheLossOfARestrictedFileIsAReasonToRefuse() {
    learn(new FileRef("/restricted", null, null), true, prose());
    fill(false);
    assertThat(contents.forgotSome()).isTrue();
    assertThat(contents.mayMissRestricted()).isFalse();

    fill(true);
    assertThat(contents.mayMissRestricted()).isTrue();
  }

  private void fill(boolean isRestricted) {
    for (int i = 0; i < 300; i++) {
      learn(new FileRef("/" + isRestricted + i, null, null), isRestricted, prose());
    }
  }

  private String prose() {
    StringBuilder text = new StringBuilder();
    random.ints(8000, 'a' - 4, 'z').forEach(c -> text.append(c < 'a' ? ' ' : (char) c));
    return text.toString();
  }

  private void learn(FileRef file, boolean isRestricted, String text) {
    byte[] bytes = text.getBytes(UTF_8);
    contents.label(file, isRestricted);
    Learning learning = contents.learn(file.path(), Sha256.of(text), bytes.length, false, 0);
    learning.accept(bytes, bytes.length);
    learning.finish();
  }
}
