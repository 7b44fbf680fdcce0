package dev.runtrail.report;

import static dev.runtrail.log.SampleLog.file;
import static dev.runtrail.log.SampleLog.read;
import static dev.runtrail.report.Reports.section;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runtrail.log.Approval;
import dev.runtrail.log.Begin;
import dev.runtrail.log.Event;
import dev.runtrail.log.Field;
import dev.runtrail.log.Fields;
import dev.runtrail.log.FileError;
import dev.runtrail.log.FileRead;
import dev.runtrail.log.FileRef;
import dev.runtrail.log.Gap;
import dev.runtrail.log.SampleLog;
import dev.runtrail.log.SampleRequest;
import dev.runtrail.log.ShellExec;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class MarkdownReportTest {
  @Test
  void gapsComeRightAfterTheVerdict() throws IOException {
    String report =
        Reports.of(
            read("a"), new Gap("hook_failed", "open", 1L), new Gap("hook_failed", "open", 4L));
    assertThat(report)
        .containsSubsequence(
            "✓ chain intact", "## Warning", "hook_failed  open", "5 times", "- Read");
  }

  @Test
  void readsAreFoldedWithTheGravestFirst() throws IOException {
    String report =
        Reports.of(
            read("a"),
            read("a"),
            new FileRead(new FileRef("/jdk/modules", null, FileRef.RUNTIME), null, null, "jdk"),
            read("/project-two/b"),
            read("z/.env"),
            new FileRead(file("watched"), "hmac:1", 1L, null),
            new FileRead(new FileRef("/project/l", "/u/id_rsa", FileRef.OUTSIDE), "1", 1L, null));
    assertThat(section(report, "Files read"))
        .containsExactly(
            "credential l (really /u/id_rsa)",
            "credential watched",
            "credential z/.env",
            "outside /project-two/b",
            "workspace a (2 times)",
            "runtime 1 file of the JDK and the class path");
    assertThat(report).contains("5 files, 3 named like a credential (`l`, `watched`, `z/.env`)");
  }

  @Test
  void commandsShowTheirProgramsAndHowTheyEnded() throws IOException {
    Event piped = exec(null, "sh", List.of("cat", "curl"), 3L, "ok");
    String report =
        Reports.of(
            piped,
            piped,
            exec(null, "nope", List.of(), null, "error"),
            exec(null, "d", List.of("d"), null, "ok"));
    assertThat(section(report, "Commands"))
        .containsExactly(
            "exit 3 sh: cat, curl (2 times)", "not started (error) nope", "outlived the run d");
    assertThat(report).contains("- Ran: 4 commands, 3 failed");
  }

  @Test
  void onlyCallsToAModelApiCountAsModelCalls() throws IOException {
    String report =
        Reports.of(
            request("https://a", "openai", 1000L),
            request("https://a", "openai", 200L),
            request("https://a", "openai", null),
            request("http://b:8080", "unknown", null));
    assertThat(section(report, "Model calls"))
        .containsExactly(
            "openai m 3 calls 1,200 tokens in, 1,200 out (1 of the calls gave no count)");
    assertThat(section(report, "Origins"))
        .containsExactly(
            "https://a 3 requests, 30 bytes sent, 60 bytes received",
            "http://b:8080 1 request, 10 bytes sent, 20 bytes received");
  }

  @Test
  void listsWhatFailedAndWhatNeverFinished() throws IOException {
    SampleLog log =
        new SampleLog()
            .add(
                new Begin("shell_exec", "ls", null, null, null, List.of()),
                new Begin("shell_exec", "sh", null, null, null, List.of("rm")),
                new Begin("file_write", "/project/a", null, "workspace", null, List.of()),
                exec(1L, "ls", List.of(), 0L, "ok"),
                new FileError(
                    null, "file_read", file("/u/.netrc"), "java.io.FileNotFoundException"));
    String report = Reports.of(log.text());
    assertThat(report).contains("! chain incomplete after seq 5", "no end recorded");
    assertThat(section(report, "Begun but never finished"))
        .containsExactly("write a", "command sh: rm");
    assertThat(section(report, "Failed attempts"))
        .containsExactly("credential read: FileNotFoundException /u/.netrc");
  }

  @Test
  void recordsFromABreakOnAreKeptApart() throws IOException {
    String log = new SampleLog().add(read("a"), read("b"), read("c")).end().seal().text();
    String report = Reports.of(log.replace("/project/b", "/project/forged"));
    assertThat(report).contains("✗ chain broken at seq 3", "from seq 2 on are unverified");
    assertThat(section(report, "Files read")).containsExactly("a");
    assertThat(section(report, "Unverified: Files read")).containsExactly("c", "forged");
  }

  @Test
  void saysWhichRecordsItSkipped() throws IOException {
    SampleLog log = new SampleLog();
    log.append(Fields.ofType("from_the_future"));
    assertThat(Reports.of(log.end().seal().text())).endsWith("not know\n\n    from_the_future");
  }

  @Test
  void aPolicysQuestionsAreNoToolCalls() throws IOException {
    String report =
        Reports.of(
            new Approval("exec", true, "policy", "ask-rm", "rm"),
            new Approval("exec", false, "policy", "ask-rm", "rm"),
            new Approval("deploy", true, "policy", "ask-deploy", "deploy"));
    assertThat(report).contains("- Policy: 3 questions").doesNotContain("Tool calls");
    assertThat(section(report, "Policy questions"))
        .containsExactly(
            "exec ask-rm rm (1 approved, 1 rejected)", "tool ask-deploy deploy (1 approved)");
  }

  @Test
  void rendersALogOfDvalinCode() throws IOException {
    String report = Reports.of(SampleLog.dvalinCode(), 1 << 20);
    assertThat(report)
        .contains(
            "9 calls, 945 tokens in, 135 out",
            "4 approved, 1 rejected\n",
            "- Policy: 1 violation\n");
    assertThat(section(report, "Files changed"))
        .containsExactly(
            "deleted old.txt", "modified +1 -1 src/calc.js", "created +3 -0 src/größe 日本.txt");
    assertThat(section(report, "Files read"))
        .containsExactly("credential key.pem", "workspace src/calc.js");
    assertThat(section(report, "Tool calls"))
        .contains("edit_file 1 call, 1 approved", "delete_file 1 call, 1 approved, 1 rejected");
    assertThat(section(report, "Policy violations")).singleElement().asString().contains("curl");
  }

  static Event exec(
      Long beginSeq, String command, List<String> programs, Long exit, String outcome) {
    return new ShellExec(
        beginSeq, command, programs, 0L, "h", 1L, "/project", 1L, exit, outcome, "none", 1L);
  }

  static Event request(String origin, String provider, Long tokens) {
    return SampleRequest.to(origin)
        .with(Field.CLIENT, "jdk")
        .calling(provider, "m")
        .bytes(10L, 20L)
        .tokens(tokens, null, tokens)
        .build();
  }
}
