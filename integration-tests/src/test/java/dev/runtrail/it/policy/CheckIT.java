package dev.runtrail.it.policy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.runtrail.demo.ScriptedProvider;
import dev.runtrail.demo.Story;
import dev.runtrail.it.harness.Cli;
import dev.runtrail.it.harness.Command;
import dev.runtrail.it.harness.Command.Output;
import dev.runtrail.it.harness.Host;
import dev.runtrail.it.harness.Jdk;
import dev.runtrail.it.harness.OnEveryJdk;
import dev.runtrail.it.harness.Policies;
import dev.runtrail.it.harness.Project;
import dev.runtrail.log.PolicyViolation;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckIT {
  @TempDir Path scratch;

  @Test
  void checkNamesWhatEnforcementRefuses() throws Exception {
    try (ScriptedProvider open = new ScriptedProvider(List.of(), "done");
        ScriptedProvider closed = new ScriptedProvider(List.of(), "done")) {
      compareWithEnforcement(port(open), port(closed));
    }
  }

  private void compareWithEnforcement(String open, String closed) throws Exception {
    Path policy =
        Policies.write(
            scratch,
            "keys deny read **/*.pem",
            "kept deny write,delete kept",
            "no-cat deny exec cat",
            "no-sort deny exec /**/sort",
            "secrets deny send .env",
            "models deny model large",
            "by-address allow connect 127.0.0.1:" + open,
            "elsewhere deny connect *");
    Host watched = new Host(Jdk.current(), folder("a"), Misbehaving.class).setUp(Misbehaving::fill);
    Host held = new Host(Jdk.current(), folder("b"), Misbehaving.class).setUp(Misbehaving::fill);
    watched.arguments(open, closed).record();
    held.arguments(open, closed);
    List<String> refused =
        held.agentOptions("policy=" + policy).record().all(PolicyViolation.class).stream()
            .map(it -> "rule '" + it.rule() + "' denies " + it.tool() + " " + it.target())
            .map(line -> line.replace(held.workspace().toString(), "."))
            .toList();

    assertThat(refused).hasSize(Misbehaving.ATTEMPTS);
    assertThat(violations(watched, policy)).isEqualTo(refused);
    assertThat(violations(held, policy)).isEqualTo(refused);
  }

  @Test
  void theDemoRunsAgainUnderItsSuggestionInAnotherFolder() throws Exception {
    Path policy = scratch.resolve("suggested.json");
    for (String name : List.of("recorded", "enforced")) {
      try (ScriptedProvider provider = new ScriptedProvider(Story.SCRIPT, Story.ANSWER)) {
        List<String> java = List.of(Jdk.current().tool("java"));
        Host agent =
            new Host(folder(name), option -> Stream.concat(java.stream(), option.stream()).toList())
                .arguments(
                    "-jar", Project.DEMO_AGENT.toString(), provider.origin() + "/v1", Story.TASK)
                .environment("OPENAI_API_KEY", Story.API_KEY)
                .setUp(Story::writeProject);
        if (Files.exists(policy)) {
          assertRunsClean(agent, policy);
          assertThat(agent.workspace().resolve("src/discount.sh")).content().endsWith(Story.FIX);
        } else {
          agent.record();
          Files.writeString(policy, cli(agent, "policy", "suggest").stdout());
          assertThat(policy).content().doesNotContain(agent.workspace().toString());
          assertThat(cli(agent, "check", "--policy", policy.toString()).exitCode()).isZero();
        }
      }
    }
  }

  @OnEveryJdk
  void anOrdinaryAgentRunsUnderEachExample(Jdk jdk) throws Exception {
    for (String name : List.of("keep-credentials-in.json", "workspace-and-provider.json")) {
      try (ScriptedProvider provider = new ScriptedProvider(List.of(), "done")) {
        String example = Files.readString(Project.ROOT.resolve("policies").resolve(name));
        String own = provider.origin().replace("http://", "");
        Path folder = folder(name);
        Path policy =
            Files.writeString(folder.resolve(name), example.replace("api.anthropic.com:443", own));
        assertRunsClean(new Host(jdk, folder, Ordinary.class).arguments(provider.origin()), policy);
      }
    }
  }

  private static void assertRunsClean(Host host, Path policy) throws Exception {
    assertThat(host.agentOptions("policy=" + policy).record().all(PolicyViolation.class)).isEmpty();
    assertThat(host.output().exitCode()).as("%s", host.output()).isZero();
    Output check = cli(host, "check", "--policy", policy.toString());
    assertThat(check.exitCode()).as("%s", check).isZero();
  }

  private static List<String> violations(Host host, Path policy) throws Exception {
    Output check = cli(host, "check", "--policy", policy.toString());
    assertThat(check.exitCode()).as("%s", check).isEqualTo(1);
    return check
        .stdout()
        .lines()
        .filter(line -> line.contains("✗ seq"))
        .map(line -> line.replaceAll(".*seq \\d+: | \\(.*\\)$", ""))
        .map(line -> line.replace(host.workspace().toString(), "."))
        .toList();
  }

  private static Output cli(Host host, String... arguments) throws Exception {
    Map<String, String> logs = Map.of("RUNTRAIL_AUDIT_DIR", host.logDir().toString());
    return Command.run(host.workspace(), logs, Cli.words(Jdk.current(), arguments));
  }

  private static String port(ScriptedProvider provider) {
    return provider.origin().replaceAll(".*:", "");
  }

  private Path folder(String name) throws Exception {
    return Files.createDirectory(scratch.resolve(name));
  }
}
