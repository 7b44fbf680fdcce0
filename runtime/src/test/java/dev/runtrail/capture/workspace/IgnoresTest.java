package dev.runtrail.capture.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.runtrail.TempDirForEachTry;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.lifecycle.AddLifecycleHook;
import net.jqwik.api.lifecycle.BeforeTry;
import org.junit.jupiter.api.io.TempDir;

@AddLifecycleHook(TempDirForEachTry.class)
class IgnoresTest {
  private static final List<String> FILES =
      List.of(
          "b",
          "ab",
          "x.c",
          "{a}",
          "#a",
          "!a",
          "b ",
          "a/b",
          "a/x.c",
          "a/a/b",
          "a/a/a/ab",
          "c/a/b",
          "c/b/x.c");

  @TempDir Path repository;

  @BeforeTry
  void makeRepository() throws Exception {
    for (String file : FILES) {
      Files.createDirectories(repository.resolve(file).getParent());
      Files.createFile(repository.resolve(file));
    }
  }

  @Provide
  Arbitrary<String> rules() {
    Arbitrary<String> name =
        Arbitraries.of(
            "a",
            "b",
            "c",
            "*",
            "**",
            "*.c",
            "?b",
            "[ab]",
            "[[:lower:]]",
            "[^a]",
            "[!b]*",
            "x**c",
            "{a}",
            "\\#a",
            "\\!a",
            "b\\ ",
            "[a");
    Arbitrary<String> rule =
        Arbitraries.of("%s", "%s", "/%s", "%s/", "!%s", "!/%s/", "#%s", "%s  ", "%s\r", "%s\n")
            .flatMap(
                form ->
                    name.list()
                        .ofMinSize(1)
                        .ofMaxSize(3)
                        .map(n -> form.formatted(String.join("/", n))));
    return Arbitraries.of("", "\uFEFF")
        .flatMap(
            mark -> rule.list().ofMaxSize(4).map(lines -> mark + String.join("\n", lines) + "\n"));
  }

  @Property(seed = "46", tries = 300)
  void itAgreesWithGit(@ForAll("rules") String top, @ForAll("rules") String nested)
      throws Exception {
    if (!Files.exists(repository.resolve(".git"))) {
      git("init", "-q");
    }
    Files.writeString(repository.resolve(".gitignore"), top);
    Files.writeString(repository.resolve("a/.gitignore"), nested);
    Ignores ignores = new Ignores();
    ignores.put("/w", new IgnoreRules(top.getBytes(UTF_8)));
    ignores.put("/w/a", new IgnoreRules(nested.getBytes(UTF_8)));

    List<String> kept = git("ls-files", "-z", "--others", "--exclude-per-directory=.gitignore");

    assertThat(FILES.stream().filter(file -> !ignores.ignoresFile("/w/" + file)))
        .containsExactlyInAnyOrderElementsOf(kept.stream().filter(FILES::contains).toList());
  }

  @Property(seed = "47")
  void anyBytesAreRules(@ForAll byte[] rubbish) {
    byte[] text = (new String(rubbish, UTF_8) + "\n\nlast\n").getBytes(UTF_8);

    assertThat(new IgnoreRules(text).ignores("a/last", false)).isTrue();
  }

  private List<String> git(String... arguments) throws Exception {
    List<String> words = new ArrayList<>(List.of("git"));
    words.addAll(List.of(arguments));
    assumeTrue(
        Stream.of(System.getenv("PATH").split(":", -1))
            .anyMatch(dir -> Files.isExecutable(Path.of(dir, "git"))),
        "git is not installed");
    Process git = new ProcessBuilder(words).directory(repository.toFile()).start();
    String output = new String(git.getInputStream().readAllBytes(), UTF_8);
    assertThat(git.waitFor()).isZero();
    return List.of(output.split("\0", -1));
  }
}
