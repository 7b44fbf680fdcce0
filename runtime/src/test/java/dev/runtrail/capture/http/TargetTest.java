package dev.runtrail.capture.http;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;

class TargetTest {
  @Property(seed = "31")
  void aUrlAndItsPathGiveTheSameParts(
      @ForAll @Chars({'a', '/', ':', '%'}) @StringLength(max = 8) String path,
      @ForAll @Chars({'a', '/', ':', '?', '='}) @StringLength(max = 8) String query) {
    Target expected = new Target("/" + path, query);
    String relative = "/" + path + (query.isEmpty() ? "" : "?" + query);

    assertThat(Target.of(relative)).isEqualTo(expected);
    assertThat(Target.of("https://user:pw@host:1" + relative + "#a?b")).isEqualTo(expected);
  }

  @Property(seed = "32")
  void anyTextHasParts(
      @ForAll @Chars({'a', '/', ':', '?', '#'}) @StringLength(max = 10) String text) {
    Target target = Target.of(text);

    assertThat(target.path()).doesNotContain("?", "#");
    assertThat(text).contains(target.path(), target.query());
  }
}
