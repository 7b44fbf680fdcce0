package dev.runtrail.log;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GlobTest {
  @Property(seed = "1", tries = 5000)
  void agreesWithTheJdksGlobs(@ForAll("globs") String glob, @ForAll("paths") Path path) {
    assertThat(new Glob(glob).matches(path.toString()))
        .isEqualTo(FileSystems.getDefault().getPathMatcher("glob:" + glob).matches(path));
  }

  @Property(seed = "3", tries = 5000)
  void noStartOfAMatchIsRuledOut(@ForAll("globs") String source, @ForAll("paths") Path path) {
    Glob glob = new Glob(source);
    String text = path.toString();
    for (int end = 0; glob.matches(text) && end <= text.length(); end++) {
      assertThat(glob.mayMatchAfter(text.substring(0, end))).isTrue();
    }
  }

  @Provide
  Arbitrary<String> globs() {
    return Arbitraries.of("a", "b", "/", "*", "a**", "?", "[ab]", "[!a]", "[a-b]", "{a,b*}", "\\a")
        .list()
        .ofMaxSize(5)
        .map(parts -> String.join("", parts))
        .filter(glob -> !glob.matches("(.*/)?\\*\\*+/.*"));
  }

  @Provide
  Arbitrary<Path> paths() {
    return Arbitraries.strings().withChars("ab/").ofMaxLength(6).map(Path::of);
  }

  @Property(seed = "2")
  void quotedTextMatchesItself(@ForAll String text) {
    assertThat(new Glob(Glob.quote(text + "{*[")).matches(text + "{*[")).isTrue();
  }

  @ParameterizedTest
  @CsvSource({"/w/**/a, /w/a, true", "/w/**/a, /w/x/y/a, true", "/w/**/a, /w/xa, false"})
  void aDoubleStarAlsoMatchesNoFolder(String glob, String path, boolean matches) {
    assertThat(new Glob(glob).matches(path)).isEqualTo(matches);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"{a", "[a", "a\\", "{a,b}{a,b}{a,b}{a,b}{a,b}{a,b}{a,b}{a,b}{a,b}{a,b}{a,b}"})
  void aMalformedGlobIsNamed(String glob) {
    assertThatThrownBy(() -> new Glob(glob)).hasMessageContaining(glob);
  }

  @Test
  void watchGlobsMatchANameInAnyFolderAndAnyCase() {
    WatchGlobs watch = new WatchGlobs(List.of("*.Token", "/w/private/**"));

    assertThat(
            List.of(
                "/w/.env.local",
                "/h/.ssh/id_ed25519",
                "/w/A.PEM",
                "/run/secrets/a/b",
                "/x/a.token",
                "/w/private/a"))
        .allMatch(watch::matches);
    assertThat(List.of("/w/env", "/h/.ssh/id_rsa.pub", "/w/a.pem/notes", "/x/w/private/a"))
        .noneMatch(watch::matches);
    assertThat(List.of("/w", "/w/private/a")).allMatch(watch::mayMatchPathsIn);
    assertThat(watch.mayMatchPathsIn("/w/src")).isFalse();
  }
}
