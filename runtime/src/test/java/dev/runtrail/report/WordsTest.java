package dev.runtrail.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Locale;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class WordsTest {
  @Property(seed = "1")
  void digitsAreGroupedAsTheJdkDoes(@ForAll long n) {
    assertThat(Words.number(n)).isEqualTo(String.format(Locale.ROOT, "%,d", n));
  }
}
