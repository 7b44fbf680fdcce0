package dev.runtrail.it.tool;

import static dev.runtrail.it.tool.host.KoogHost.SHELL;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runtrail.it.ask.User;
import dev.runtrail.it.harness.Host;
import dev.runtrail.it.harness.Policies;
import dev.runtrail.it.tool.host.KoogEnvironmentHost;
import dev.runtrail.it.tool.host.KoogHost;
import dev.runtrail.it.tool.host.LangChain4jHost;
import dev.runtrail.it.tool.host.LangChain4jMcpHost;
import dev.runtrail.it.tool.host.Stage;
import dev.runtrail.log.Approval;
import dev.runtrail.log.PolicyViolation;
import dev.runtrail.log.ShellExec;
import dev.runtrail.log.ToolCall;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each host runs under a list of what it may call, at a terminal whose user always agrees. */
class ToolRulesIT {
  private static final String SERVER = McpEndpoint.NAME + "/";
  private static final String DENIED = "Runtrail policy rule 'deny-tool' denies tool ";
  private static final String[] HARMLESS = {
    "fails*",
    "delegates",
    "unknown",
    "hangs",
    "batch",
    "meets",
    "later",
    "callsAnother",
    "own*",
    "retries",
    "usesMcp",
    "guarded",
    "fine",
    "waits",
    "helper",
    "remote[UBGH]*"
  };

  private Hosts hosts;
  private Host host;

  @BeforeEach
  void useScratch(@TempDir Path scratch) {
    hosts = new Hosts(scratch);
  }

  @Test
  void langChain4jBlockingStreamingAndAsync() throws Exception {
    Trial trial = enforce(hosts.langChain4j(LangChain4jHost.class), List.of("wrapped"), "direct");

    // The wrapper and the host's own call run the method under names that are allowed.
    assertThat(timesWorked()).isEqualTo(2);
    assertThat(refused(trial)).containsOnly("works").hasSize(5);
    assertThat(trial.resultsSaying(DENIED + "works")).isEqualTo(5);
    assertThat(askedAbout(trial)).containsExactly("wrapped");
    trial.assertEveryCallRecorded("direct", "works", "fails");
  }

  @Test
  void langChain4jOverItsOwnMcpClient() throws Exception {
    Trial trial =
        enforce(
            hosts.langChain4j(LangChain4jMcpHost.class), List.of(SERVER + "remote"), "remoteFails");

    assertThat(trial.mcp().called).containsExactly("remote", "remoteFails");
    assertThat(trial.calls())
        .containsExactly("my_remote ok mcp", "my_remoteFails error mcp", "my_typed error mcp");
    assertThat(askedAbout(trial)).containsExactly("my_remote");
    assertThat(trial.resultsSaying(DENIED + "my_typed")).isEqualTo(1);
  }

  @Test
  void springAi2OverMcp() throws Exception {
    Trial trial = enforce(hosts.springAi2(), List.of("hops", SERVER + "remote"));

    assertThat(timesWorked()).isZero();
    assertThat(refused(trial)).containsOnly("works", "sync_remoteFails");
    assertThat(trial.resultsSaying(DENIED + "works")).isEqualTo(5);
    assertThat(trial.resultsSaying(DENIED + "sync_remoteFails")).isEqualTo(1);
    assertThat(trial.mcp().called).containsExactly("remote", "remote", "remote");
    assertThat(askedAbout(trial)).containsExactly("hops", "sync_remote", "async_remote", "remote");
    trial.assertEveryCallRecorded("works", "remote", "retries", "works");
    assertThat(trial.recording().all(ToolCall.class))
        .filteredOn(call -> call.tool().startsWith("sync_"))
        .extracting(ToolCall::serverTool)
        .containsExactly("remote", "remoteFails");
  }

  @Test
  void springAi1() throws Exception {
    Trial trial = enforce(hosts.springAi1(), List.of("hops"));

    assertThat(timesWorked()).isZero();
    assertThat(host.output().stdout()).contains("name=works, responseData=" + DENIED + "works");
    assertThat(trial.calls()).contains("hops ok");
  }

  @Test
  void mcpSendsNoRefusedRequest() throws Exception {
    Trial trial = enforce(hosts.mcp(), List.of("thrice", "reported"), SERVER + "remoteFails");

    assertThat(refused(trial)).containsExactly("remote", "typed");
    assertThat(host.output().stdout()).contains(DENIED + "remote");
    assertThat(trial.mcp().called).doesNotContain("remote", "typed").contains("remoteFails");
    assertThat(askedAbout(trial)).containsExactly("thrice", "thrice", "thrice", "reported");
    assertThat(trial.calls()).hasSize(trial.mcp().called.size() + 2);
  }

  @Test
  void koog() throws Exception {
    Trial trial = enforce(hosts.koog(KoogHost.class), List.of(SERVER + "remote"));

    assertThat(timesWorked()).isZero();
    assertThat(trial.recording().all(ShellExec.class)).isEmpty();
    assertThat(refused(trial)).containsOnly("works", "remoteFails", SHELL);
    assertThat(trial.resultsSaying(DENIED)).isEqualTo(8);
    assertThat(host.output().stdout()).contains("SecurityException: " + DENIED + SHELL);
    assertThat(trial.mcp().called).containsExactly("remote");
    assertThat(askedAbout(trial)).containsExactly("remote");
    trial.assertEveryCallRecorded(SHELL, "works", SHELL);
  }

  @Test
  void koogWithAnEnvironmentOfTheHostsOwn() throws Exception {
    enforce(hosts.koog(KoogEnvironmentHost.class), List.of("other"));

    assertThat(timesWorked()).isZero();
    assertThat(host.output().stdout()).endsWith(DENIED + "works\n");
  }

  @Test
  void adkAsksOnceAboutACallThatItMakesTwice() throws Exception {
    Trial trial = enforce(hosts.adk(), List.of("gated", "pays", SERVER + "remote"));

    assertThat(timesWorked()).isZero();
    assertThat(refused(trial)).containsExactly("works", "works", "remoteFails", "works");
    assertThat(trial.resultsSaying(DENIED)).isEqualTo(4);
    assertThat(trial.mcp().called).containsExactly("remote");
    assertThat(askedAbout(trial))
        .containsExactly("remote", "gated", "gated", "pays", "pays", "pays");
    assertThat(trial.calls()).contains("gated ok", "pays ok");
    trial.assertEveryCallRecorded();
  }

  private Trial enforce(Host framework, List<String> asked, String... allowed) throws Exception {
    String policy =
        Policies.option(
            hosts.scratch(),
            "ask-tool ask tool " + globs(asked.stream()),
            "allow-tool allow tool "
                + globs(Stream.concat(Stream.of(HARMLESS), Stream.of(allowed))),
            "deny-tool deny tool *");
    host = framework.agentOptions(policy).jvmOptions("-D" + Stage.TELLS + "=true");
    try (Backend backend = new Backend();
        User user = new User(host)) {
      user.agreeToAll();
      Trial trial =
          new Trial(host.arguments(backend.origin()).record(), backend.model, backend.mcp);
      assertThat(host.output().exitCode()).as("%s", host.output()).isZero();
      assertThat(trial.recording().text()).doesNotContain(Stage.SECRET);
      List<String> refused = refused(trial);
      assertThat(trial.recording().all(ToolCall.class))
          .filteredOn(call -> refused.contains(call.tool()))
          .hasSameSizeAs(refused)
          .allMatch(call -> call.status().equals("error"));
      return trial;
    }
  }

  private long timesWorked() {
    return host.output().stderr().lines().filter(Stage.TELLS::equals).count();
  }

  private static List<String> refused(Trial trial) {
    return trial.recording().all(PolicyViolation.class).stream()
        .map(PolicyViolation::target)
        .toList();
  }

  private static List<String> askedAbout(Trial trial) {
    return trial.recording().all(Approval.class).stream()
        .filter(approval -> approval.approved() && "ask-tool".equals(approval.rule()))
        .map(Approval::toolName)
        .toList();
  }

  private static String globs(Stream<String> names) {
    return String.join(" ", names.map(name -> name.replace(" ", "\\ ")).toList());
  }
}
