package dev.runtrail.capture;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.runtrail.log.AnyText;
import dev.runtrail.log.SampleLog;
import java.util.List;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OptionsTest {
  @Property(seed = "5")
  void anyValuesReadBack(
      @ForAll(supplier = AnyText.class) String first,
      @ForAll(supplier = AnyText.class) String second) {
    Assume.that(!first.isEmpty() && !second.isEmpty());
    Parent parent = new Parent(SampleLog.RUN_ID, 7L);
    Options options =
        Options.DEFAULTS
            .with(OptionKey.DIR, first)
            .with(OptionKey.WORKSPACE, second)
            .withAll(OptionKey.WATCH, List.of(second, first))
            .with(OptionKey.HASH_KEY, first)
            .with(OptionKey.ON_ERROR, "continue")
            .with(OptionKey.LAUNCH, second)
            .with(OptionKey.WITNESS, first)
            .with(OptionKey.RUN_WITNESS, second)
            .with(OptionKey.PARENT, parent.text())
            .with(OptionKey.POLICY, first)
            .with(OptionKey.POLICY_HASH, second)
            .with(OptionKey.CAPTURE, "full")
            .withAll(OptionKey.REDACT, List.of("/a,b", "/c~0"))
            .with(OptionKey.REPLAY, first);
    Options read = OptionText.parse(OptionText.of(options));
    for (OptionKey key : OptionKey.values()) {
      assertThat(read.all(key)).isNotEmpty().isEqualTo(options.all(key));
    }
    String below =
        OptionText.withParent(OptionText.of(options), new Parent(SampleLog.RUN_ID, null));
    assertThat(OptionText.parse(below).parent()).isEqualTo(new Parent(SampleLog.RUN_ID, null));
    assertThat(OptionText.withParent(below, parent)).isEqualTo(OptionText.of(options));
  }

  @Test
  void noTextMeansTheDefaults() {
    assertThat(OptionText.of(OptionText.parse(null))).isEmpty();
  }

  @Test
  void forgivesLetterCaseSpacesAndATrailingComma() {
    Options options = OptionText.parse("HASHKEY=None, onerror=Continue,watch=*.{a,,b},");

    assertThat(options.hashKey()).isEqualTo("none");
    assertThat(options.continuesOnError()).isTrue();
    assertThat(options.watch()).containsExactly("*.{a,b}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "colour=red; unknown option 'colour'",
        "parent=secret; parent must be a run id",
        "dir; dir needs a value",
        "dir=a,dir=b; dir is given twice",
        "onError=retry; fail or continue, not retry"
      })
  void namesWhatIsWrong(String text, String message) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> OptionText.parse(text))
        .withMessageContaining(message);
  }

  @Test
  void expandsOnlyALeadingTilde() {
    assertThat(Home.logDir("~/logs")).startsWith("/").endsWith("/logs").doesNotContain("~");
    assertThat(Home.logDir("~logs/~")).isEqualTo("~logs/~");
  }
}
