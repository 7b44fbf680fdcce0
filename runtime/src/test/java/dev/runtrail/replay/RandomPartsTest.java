package dev.runtrail.replay;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class RandomPartsTest {
  private static final String UUID = "0123abcd-4567-89AB-cdef-0123456789ab";

  @Property(seed = "7", tries = 1000)
  void skippingFindsWhatThePatternFinds(@ForAll("texts") String text) {
    Set<String> parts = Set.of(UUID, "123456");

    assertThat(RandomParts.in(text).stream().map(RandomParts.Found::text))
        .isEqualTo(RandomParts.PATTERN.matcher(text).results().map(one -> one.group()).toList());
    assertThat(RandomParts.replace(text, parts, "?"))
        .isEqualTo(
            RandomParts.PATTERN
                .matcher(text)
                .replaceAll(one -> parts.contains(one.group()) ? "?" : one.group()));
  }

  @Provide
  Arbitrary<String> texts() {
    return Arbitraries.of(UUID, "123456", "123", "7", "a", "-", " ", "x", "xyz", "\u00e9")
        .list()
        .ofMaxSize(20)
        .map(pieces -> String.join("", pieces));
  }
}
