package dev.runtrail.capture.process;

import static org.assertj.core.api.Assertions.assertThat;

import dev.runtrail.capture.Home;
import java.util.List;
import org.junit.jupiter.api.Test;

class NamedFilesTest {
  @Test
  void findsFilesAmongWordsAndInScripts() {
    String script =
        "cat \"$HOME\"/.netrc ~/.pgpass|wc;x --env-file=../.env -d @a.pem </b.key && cd c; cat d.key";
    assertThat(NamedFiles.in(List.of("sh", "-c", script, "my keys/e.pem"), "/w"))
        .contains(
            Home.expand("~/.netrc"),
            Home.expand("~/.pgpass"),
            "/w/../.env",
            "/w/a.pem",
            "/b.key",
            "/w/c/d.key",
            "/w/my keys/e.pem");
  }
}
