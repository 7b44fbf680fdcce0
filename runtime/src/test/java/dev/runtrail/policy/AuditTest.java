package dev.runtrail.policy;

import static dev.runtrail.log.SampleLog.file;
import static dev.runtrail.log.SampleLog.read;
import static dev.runtrail.policy.Samples.begin;
import static dev.runtrail.policy.Samples.connect;
import static dev.runtrail.policy.Samples.exec;
import static dev.runtrail.policy.Samples.findings;
import static dev.runtrail.policy.Samples.launch;
import static dev.runtrail.policy.Samples.move;
import static dev.runtrail.policy.Samples.policy;
import static dev.runtrail.policy.Samples.request;
import static dev.runtrail.policy.Samples.start;
import static dev.runtrail.policy.Samples.write;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runtrail.log.Act;
import dev.runtrail.log.Approval;
import dev.runtrail.log.Begin;
import dev.runtrail.log.Carried;
import dev.runtrail.log.Event;
import dev.runtrail.log.FileError;
import dev.runtrail.log.FileRead;
import dev.runtrail.log.FileRef;
import dev.runtrail.log.FileWrite;
import dev.runtrail.log.Gap;
import dev.runtrail.log.NetConnect;
import dev.runtrail.log.PolicyViolation;
import dev.runtrail.log.ToolCall;
import dev.runtrail.log.WorkspaceChange;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AuditTest {
  @Test
  void eachOperationCountsOnceHoweverItEnded() {
    assertThat(
            findings(
                policy("deny write **"),
                begin(FileWrite.TYPE, "done"),
                write(1L, "done"),
                begin(FileWrite.TYPE, "failed"),
                new FileError(3L, FileWrite.TYPE, file("failed"), null),
                begin(FileWrite.TYPE, "open"),
                write(99L, "begun-before-the-slice"),
                new WorkspaceChange("/project/child", "created", null, null)))
        .containsExactly(
            "1 rule 'rule-1' denies write /project/done",
            "3 rule 'rule-1' denies write /project/failed (tried, and failed)",
            "6 rule 'rule-1' denies write /project/begun-before-the-slice",
            "7 rule 'rule-1' denies write /project/child (by a child or another program)",
            "5 rule 'rule-1' denies write /project/open (begun, with no end in the log)");
  }

  @Test
  void readsAreJudgedByWhereTheyLeadAndTheRuntimesNotAtAll() {
    assertThat(
            findings(
                policy("allow read ./**", "deny read **"),
                read("a"),
                new FileRead(new FileRef("/jdk/lib", null, FileRef.RUNTIME), null, null, null),
                new FileRead(new FileRef("/project/l", "/etc/x", "outside"), null, null, null)))
        .containsExactly("3 rule 'rule-2' denies read /etc/x");
  }

  @Test
  void aMoveIsOneOperationThatReadsItsSource() {
    assertThat(
            findings(
                policy("deny write **", "deny delete **", "deny read *.pem"),
                move("a.pem", "b", null)))
        .containsExactly("1 rule 'rule-3' denies read /project/a.pem");
  }

  @Test
  void onlyAHardLinkTouchesItsSource() {
    assertThat(
            findings(
                policy("deny read /key"),
                write(null, "soft", "special", null, "/key"),
                write(null, "hard", null, null, "/key")))
        .containsExactly("2 rule 'rule-1' denies read /key");
  }

  @Test
  void aMovedFolderIsAViolationIfAllItsFilesAreAndADoubtIfSomeMayBe() {
    Event[] moved = move("keys", "out", "directory");
    assertThat(findings(policy("deny read **/keys/**"), moved))
        .containsExactly("1 rule 'rule-1' denies read /project/keys/**");
    assertThat(findings(policy("deny read **/*.pem"), moved))
        .containsExactly("1 moved_folder: a rule on read may cover a file in /project/keys");
    assertThat(findings(policy("allow read keys/*.txt", "deny read **"), moved))
        .containsExactly("1 moved_folder: a rule on read may cover a file in /project/keys");
    assertThat(findings(policy("allow read k*/**", "deny read **"), moved)).isEmpty();
    assertThat(findings(policy("deny read other/**"), moved)).isEmpty();
  }

  @Test
  void aCommandIsJudgedByEachProgramAndADenialComesBeforeAQuestion() {
    assertThat(
            findings(
                policy("ask exec sh", "deny exec /bin/curl"),
                launch("sh", "curl"),
                exec(1L, "sh", "ok")))
        .containsExactly("1 rule 'rule-2' denies exec curl");
  }

  @Test
  void anMcpToolAnswersToItsNameOnTheServer() {
    assertThat(
            findings(
                policy("allow tool docs/search", "allow tool fetch", "deny tool *"),
                new ToolCall("my_search", "docs", "search", null, "ok", 0L),
                new ToolCall("my_fetch", "docs", "fetch", null, "ok", 0L),
                new ToolCall("its_search", "other", "search", null, "ok", 0L)))
        .containsExactly("3 rule 'rule-3' denies tool its_search");
  }

  @Test
  void aQuestionIsCleanOnlyIfThePolicyGotAYes() {
    assertThat(
            findings(
                policy("ask read **", "ask tool *"),
                new Approval("read", true, "policy", "rule-1", "/project/a"),
                read("a"),
                read("b"),
                new Approval("edit", true, "Koog"),
                new ToolCall("edit", null, null, "ok", 0L),
                new Approval("read", false, "policy", "rule-1", "/project/a"),
                new PolicyViolation("rule-1", "read", "/project/a")))
        .containsExactly(
            "3 rule 'rule-1' needs approval for read /project/b",
            "5 rule 'rule-2' needs approval for tool edit",
            "7 rule 'rule-1' needs approval for read /project/a (blocked)");
  }

  @Test
  void whatAnotherPolicyBlockedCountsIfThisOneForbidsItToo() {
    assertThat(
            findings(
                policy("deny exec curl"),
                new PolicyViolation("old", "exec", "/usr/bin/curl"),
                exec(null, "/usr/bin/curl", "blocked"),
                new PolicyViolation("old", "read", "/project/a"),
                new PolicyViolation("runtrail:evidence", "delete", "/log"),
                new PolicyViolation("runtrail:uninspectable", "send", "https://a.test")))
        .containsExactly(
            "1 rule 'rule-1' denies exec /usr/bin/curl (blocked)",
            "4 rule 'runtrail:evidence' denies delete /log (blocked)",
            "5 rule 'runtrail:uninspectable' denies send https://a.test (blocked)");
  }

  @Test
  void aRunUnderThisVeryPolicyHasItsRefusalsAndNoDoubtThatEnforcementSettled() {
    PolicyFile policy = policy("deny read link", "deny exec curl");
    Event[] events = {
      start("1", "/home/me", policy.hash()),
      new PolicyViolation("rule-1", "read", "/real"),
      launch("sh", Act.UNNAMED_PROGRAM),
      exec(3L, "sh", "ok")
    };
    assertThat(findings(policy, events))
        .containsExactly("2 rule 'rule-1' denies read /real (blocked)");
    assertThat(findings(policy("deny exec curl"), events))
        .containsExactly("3 unnamed_program: sh was given a command that named no file");
  }

  @Test
  void aRequestAndItsConnectionAreOneViolationByNameOrAddress() {
    Event[] events = {
      Begin.ofRequest("https://evil.test", null),
      connect("evil.test", "OkHttp"),
      request(1L, "https://evil.test", "unknown")
    };
    assertThat(findings(policy("deny connect evil.test"), events))
        .containsExactly("1 rule 'rule-1' denies connect evil.test:443");
    assertThat(findings(policy("deny connect 10.*"), events))
        .containsExactly("1 rule 'rule-1' denies connect evil.test:443");
    assertThat(findings(policy("allow connect 10.*", "deny connect *"), events)).isEmpty();
  }

  @Test
  void theWildcardAddressIsThisMachine() {
    NetConnect wildcard = new NetConnect("0.0.0.0", "0.0.0.0", 80L, "ok", null, null);
    assertThat(findings(policy("deny connect 127.*"), wildcard)).hasSize(1);
  }

  @Test
  void aProxyIsJudgedToo() {
    assertThat(
            findings(
                policy("allow connect api.test", "deny connect *"),
                Begin.ofRequest("https://api.test", "proxy:3128"),
                request(1L, "https://api.test", "unknown")))
        .containsExactly("1 rule 'rule-2' denies connect proxy:3128");
  }

  @Test
  void modelsAndCarriedFilesAreJudgedButNotTheKeyInAModelCallsHeader() {
    assertThat(
            findings(
                policy("deny model big-*", "deny send .env"),
                request(null, "https://a", "big-1"),
                request(null, "https://a", "unknown"),
                request(
                    null,
                    "https://a",
                    "m",
                    new Carried("/project/.env", null, 9, true, true, true)),
                request(null, "https://a", "m", new Carried("/project/.env", 9, true, false))))
        .containsExactly(
            "1 rule 'rule-1' denies model big-1", "4 rule 'rule-2' denies send /project/.env");
  }

  @Test
  void trafficThatNoRequestShowsIsADoubtOnlyUnderRulesOnBodies() {
    Event[] events = {
      connect("raw.test", null),
      connect("api.test", "OkHttp"),
      request(null, "https://api.test", "m"),
      connect("redis.test", "Netty"),
      Begin.ofRequest("https://cut.test", null)
    };
    assertThat(findings(policy("deny send .env"), events))
        .containsExactly(
            "1 unread_traffic: no record shows what went over a connection to raw.test:443",
            "5 unfinished_request: no record shows what was sent to cut.test:443",
            "4 unread_traffic: no record shows what went over a connection to redis.test:443");
    assertThat(findings(policy("deny connect other.test"), events)).isEmpty();
  }

  @Test
  void anotherClientsRequestDoesNotExplainNettysConnectionToItsServer() {
    Event netty = connect("api.test", "Netty");
    Event begin = Begin.ofRequest("https://api.test", null);

    assertThat(
            findings(policy("deny send .env"), netty, begin, request(2L, "https://api.test", "m")))
        .containsExactly(
            "1 unread_traffic: no record shows what went over a connection to api.test:443");
    assertThat(findings(policy("deny send .env"), netty, begin))
        .containsExactly("2 unfinished_request: no record shows what was sent to api.test:443");
  }

  @ParameterizedTest
  @CsvSource({
    "unwitnessed, operations went ahead, ''",
    "limit_reached, line counts need more than a sixteenth of the heap, ''",
    "limit_reached, a request carries more files than are listed, send",
    "limit_reached, send rules cover too many files to know them all, send",
    "limit_reached, an HTTP body that inflates too far was not read to its end, model send",
    "limit_reached, too many workspace files changed: later changes, write delete send",
    "hook_missing, ai.koog.Environment.executeTool, tool",
    "hook_failed, okhttp3.Call.run: java.lang.Error, connect model send",
    "native_code, /tmp/lib.so, read write delete exec connect model tool send",
    "from_the_future, '', read write delete exec connect model tool send"
  })
  void aGapIsADoubtOnlyUnderTheRulesThatItCouldHide(String reason, String detail, String kinds) {
    List<String> doubted =
        Arrays.stream(Act.Kind.values())
            .map(Act.Kind::text)
            .filter(
                kind ->
                    !findings(policy("deny " + kind + " x"), new Gap(reason, detail, 1L)).isEmpty())
            .toList();
    assertThat(String.join(" ", doubted)).isEqualTo(kinds);
  }

  @Test
  void anOlderLogIsJudgedByWhatItHasAndDoubtedForWhatItLacks() {
    Event[] events = {
      start("0.1.0", null, null),
      Begin.ofLaunch("sh", List.of("curl"), List.of()),
      exec(2L, "sh", "ok")
    };
    assertThat(findings(policy("deny exec curl"), events))
        .containsExactly("2 rule 'rule-1' denies exec curl");
    assertThat(findings(policy("deny exec /opt/**", "deny send .env"), events))
        .containsExactly(
            "1 older_log: the log's writer recorded too little for rules on send",
            "2 older_log: no record says where sh was found");
  }
}
