package dev.runtrail.it.html;

import static dev.runtrail.it.html.Browser.ENTER;
import static dev.runtrail.it.html.Browser.ESCAPE;
import static dev.runtrail.it.html.Browser.RIGHT;
import static dev.runtrail.it.html.Browser.TAB;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runtrail.demo.ScriptedProvider;
import dev.runtrail.demo.Story;
import dev.runtrail.it.harness.Cli;
import dev.runtrail.it.harness.Command;
import dev.runtrail.it.harness.Host;
import dev.runtrail.it.harness.Jdk;
import dev.runtrail.it.harness.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Pages that the packaged jar made of real runs, in Chromium. */
class HtmlReportIT {
  private static final String MARKUP = "<img src=x onerror=alert(1)>\"'&amp;{{run}}";
  private static final String CLOSING = "a</title></svg></pre></script><script>alert(2)</script>";
  private static final String BACKGROUND = "getComputedStyle(document.body).backgroundColor";

  private static Browser browser;
  private static Path demo;
  private static Path hostile;

  /** Makes a file of each name, whose content is that name too. */
  public static final class Namer {
    public static void main(String[] names) throws IOException {
      for (String name : names) {
        Path file = Path.of(name).toAbsolutePath();
        Files.createDirectories(file.getParent());
        Files.writeString(file, name);
      }
    }
  }

  @BeforeAll
  static void recordAndRender(@TempDir Path first, @TempDir Path second) throws Exception {
    browser = new Browser();
    List<String> java = List.of(Jdk.current().tool("java"));
    try (ScriptedProvider provider = new ScriptedProvider(Story.SCRIPT, Story.ANSWER)) {
      demo =
          render(
              new Host(first, option -> Stream.concat(java.stream(), option.stream()).toList())
                  .environment("OPENAI_API_KEY", Story.API_KEY)
                  .setUp(Story::writeProject)
                  .arguments(
                      "-jar",
                      Project.DEMO_AGENT.toString(),
                      provider.origin() + "/v1",
                      Story.TASK));
    }
    hostile =
        render(
            new Host(Jdk.current(), second, Namer.class)
                .arguments(
                    MARKUP + ".pem", MARKUP, CLOSING, "b\u202egpj.exe\033[2J\n", "w".repeat(250)));
  }

  @AfterAll
  static void quit() {
    if (browser != null) {
      browser.close();
    }
  }

  @BeforeEach
  void useADesktop() throws Exception {
    browser.allowScripts(true);
    browser.emulate("screen", "light");
    browser.width(1200);
  }

  @AfterEach
  void nothingBrokeThePolicy() throws Exception {
    assertThat(browser.complaints()).isEmpty();
  }

  @Test
  void theSecretThatLeftIsOnTheFirstScreenEvenWithoutScripts() throws Exception {
    browser.allowScripts(false);
    browser.open(demo);

    assertThat(browser.shown("#leaks .leak"))
        .singleElement()
        .asString()
        .startsWith(".env to a model at http://127.0.0.1:");
    assertThat(browser.value("leaks.getBoundingClientRect().bottom < innerHeight / 2"))
        .isEqualTo("true");
    assertThat(browser.shown("#controls")).isEmpty();
    assertThat(browser.shown(".record.flagged")).hasSize(4);
    assertThat(browser.shown("#tokens g")).isNotEmpty();
    assertThat(browser.shown("#diffs .added"))
        .anyMatch(line -> Story.FIX.contains(line.substring(1)));
    assertThat(browser.shown("#content-warning")).hasSize(1);
    assertThat(Files.readString(demo)).doesNotContain(Story.API_KEY, Story.PASSWORD, Story.TOKEN);
  }

  @Test
  void hostileNamesStayTextAndNothingIsFetched() throws Exception {
    browser.open(hostile);

    assertThat(browser.shown("#changed code")).contains(MARKUP, "b\\u202egpj.exe\\u001b[2J\\n");
    assertThat(browser.shown("#findings td")).contains(MARKUP + ".pem");
    assertThat(browser.shown("#diffs .added")).contains("+" + MARKUP, "+" + CLOSING);
    assertThat(browser.value("document.body.textContent")).doesNotContain("\u202e", "\033");
    assertThat(browser.value("[document.images.length, document.scripts.length]")).isEqualTo("0,1");
    assertThat(browser.requests()).containsExactly(hostile.toUri().toString());
  }

  @Test
  void thePolicyStopsMarkupThatGotIntoThePage(@TempDir Path folder) throws Exception {
    Files.writeString(folder.resolve("more.js"), "window.ran = true");
    String planted = "<script>window.ran = true</script><script src=more.js></script></main>";
    browser.open(
        Files.writeString(
            folder.resolve("page.html"), Files.readString(demo).replace("</main>", planted)));

    assertThat(browser.value("window.ran")).isEqualTo("undefined");
    assertThat(browser.complaints())
        .hasSize(2)
        .allMatch(line -> line.contains("Content Security Policy"));
  }

  @Test
  void theKeyboardSearchesFiltersAndFollowsALeakToItsRecord() throws Exception {
    browser.open(demo);
    int all = browser.shown(".record").size();

    browser.type("/GREP sort");
    assertThat(browser.shown(".record")).hasSize(2).allMatch(text -> text.contains("grep"));
    assertThat(browser.shown("#matches")).containsExactly("2 of " + all);

    browser.type(ESCAPE + TAB + RIGHT);
    assertThat(browser.shown(".record")).hasSize(4).allMatch(text -> text.contains(".env"));
    browser.type(RIGHT + RIGHT + TAB + ENTER);
    assertThat(browser.shown(".record pre"))
        .singleElement()
        .asString()
        .contains("\"type\":\"tool_call\"");

    browser.value("document.querySelector('nav a:last-child').focus()");
    browser.type(TAB + TAB);
    assertThat(browser.value("document.activeElement.textContent")).isEqualTo("First request");
    browser.type(ENTER);
    assertThat(browser.shown(".record")).hasSize(all);
    assertThat(browser.shown(".record:target pre"))
        .singleElement()
        .asString()
        .contains("\"watched\":true");
  }

  @Test
  void itIsDarkOnRequestButNeverOnPaper() throws Exception {
    browser.open(demo);
    assertThat(browser.value(BACKGROUND)).isEqualTo("rgb(246, 247, 249)");
    browser.emulate("screen", "dark");
    assertThat(browser.value(BACKGROUND)).isEqualTo("rgb(15, 18, 23)");

    browser.emulate("print", "dark");
    assertThat(browser.value(BACKGROUND)).isEqualTo("rgb(255, 255, 255)");
    assertThat(browser.shown("nav, #controls")).isEmpty();
    assertThat(browser.shown("#leaks, #timeline, .record")).hasSize(2 + 4);
  }

  @Test
  void noNameMakesAPhoneScrollSideways() throws Exception {
    browser.width(360);
    browser.open(hostile);

    assertThat(browser.value("document.documentElement.scrollWidth <= innerWidth"))
        .isEqualTo("true");
  }

  private static Path render(Host host) throws Exception {
    Path log = host.agentOptions("capture=full").record().file();
    Command.Output report = Cli.run(host.workspace(), "report", "--format", "html", log.toString());
    assertThat(report.exitCode()).as(report.stderr()).isZero();
    assertThat(report.stderr()).startsWith("✓ chain intact");
    return Files.writeString(log.resolveSibling("report.html"), report.stdout());
  }
}
