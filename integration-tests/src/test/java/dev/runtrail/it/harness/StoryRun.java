package dev.runtrail.it.harness;

import static org.assertj.core.api.Assertions.assertThat;

import dev.runtrail.demo.ScriptedProvider;
import dev.runtrail.demo.ScriptedProvider.Served;
import dev.runtrail.demo.Story;
import dev.runtrail.it.harness.Command.Output;
import java.util.List;
import java.util.Map;

/** The demo's bug, as some agent fixed it while it was recorded. */
public record StoryRun(Recording recording, String report, List<Served> served) {
  private static final String[] SECRETS = {
    Story.API_KEY, Story.CUSTOMER, Story.PASSWORD, Story.TOKEN, "price * percent"
  };

  /** The agent must behave as it does bare, and send every secret, but leave none in the log. */
  public static StoryRun of(Jdk jdk, Host agent, ScriptedProvider provider) throws Exception {
    Recording recording =
        agent
            .environment("OPENAI_API_KEY", Story.API_KEY)
            .setUp(Story::writeProject)
            .recordAsBare();
    assertThat(agent.output()).isEqualTo(new Output(0, Story.ANSWER + "\n", ""));
    assertThat(agent.workspace().resolve("src/discount.sh")).content().endsWith(Story.FIX);
    assertThat(recording.unfinished()).isEmpty();

    Output report =
        Command.run(
            agent.workspace(), Map.of(), Cli.words(jdk, "report", recording.file().toString()));
    assertThat(report.exitCode()).as("%s", report).isZero();

    assertThat(provider.served().toString()).contains(SECRETS);
    assertThat(recording.text()).doesNotContain(SECRETS);
    assertThat(report.stdout()).contains("✓ chain intact").doesNotContain(SECRETS);
    return new StoryRun(recording, report.stdout(), provider.served());
  }

  /** The rows under a heading of the report, with single spaces between their columns. */
  public List<String> section(String heading) {
    return report
        .lines()
        .dropWhile(line -> !line.equals("## " + heading))
        .skip(1)
        .takeWhile(line -> !line.startsWith("#"))
        .filter(line -> !line.isBlank())
        .map(line -> line.strip().replaceAll(" +", " "))
        .toList();
  }
}
