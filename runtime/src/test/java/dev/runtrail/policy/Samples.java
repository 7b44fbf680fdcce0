package dev.runtrail.policy;

import static dev.runtrail.log.SampleLog.file;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.runtrail.log.Begin;
import dev.runtrail.log.Carried;
import dev.runtrail.log.Event;
import dev.runtrail.log.Executable;
import dev.runtrail.log.Field;
import dev.runtrail.log.Fields;
import dev.runtrail.log.FileDelete;
import dev.runtrail.log.FileWrite;
import dev.runtrail.log.NetConnect;
import dev.runtrail.log.ProviderRequest;
import dev.runtrail.log.SampleRequest;
import dev.runtrail.log.ShellExec;
import dev.runtrail.verify.Entry;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/** Records of a run in {@code /project}, and what an audit makes of them. */
final class Samples {
  static final Anchors ANCHORS = new Anchors("/project", "/home/me");

  private Samples() {}

  /** Each rule reads {@code action kind glob}. */
  static PolicyFile policy(String... rules) {
    List<String> json = new ArrayList<>();
    for (String rule : rules) {
      Object[] words = rule.split(" ", 3);
      json.add("{\"action\": \"%s\", \"on\": \"%s\", \"match\": \"%s\"}".formatted(words));
    }
    return parse("{\"rules\": " + json + "}");
  }

  /** The first event has seq 1. */
  static List<String> findings(PolicyFile policy, Anchors anchors, List<? extends Event> events) {
    List<String> found = new ArrayList<>();
    Audit audit =
        new Audit(
            new Policy(policy.rules(), anchors),
            policy.hash(),
            finding -> found.add(finding.seq() + " " + finding.text()));
    feed(events, audit);
    audit.finish();
    return found;
  }

  static void feed(List<? extends Event> events, Consumer<Entry> reader) {
    long seq = 0;
    for (Event event : events) {
      Fields fields = event.fields();
      fields.put(Field.SEQ, ++seq);
      reader.accept(new Entry(fields, new byte[0], "", true));
    }
  }

  static String suggestion(Anchors anchors, List<? extends Event> events) {
    Suggestion suggestion = new Suggestion();
    Suggestion.Run run = suggestion.run(anchors);
    feed(events, run);
    run.finish();
    return String.join("\n", suggestion.lines());
  }

  static PolicyFile parse(String text) {
    return PolicyFile.parse(text, text.getBytes(UTF_8));
  }

  static List<String> findings(PolicyFile policy, Event... events) {
    return findings(policy, ANCHORS, List.of(events));
  }

  static Begin begin(String op, String name) {
    return new Begin(op, file(name).path(), null, file(name).scope(), null, List.of());
  }

  static FileWrite write(Long beginSeq, String name) {
    return write(beginSeq, name, null, null, null);
  }

  static FileWrite write(Long beginSeq, String name, String unhashed, String from, String linkTo) {
    return new FileWrite(
        beginSeq, file(name), null, null, unhashed, null, null, false, from, linkTo, true, false);
  }

  /** As the first four records of a log. */
  static Event[] move(String from, String to, String unhashed) {
    return new Event[] {
      begin(FileWrite.TYPE, to),
      begin(FileDelete.TYPE, from),
      write(1L, to, unhashed, file(from).path(), null),
      new FileDelete(2L, file(from), null, unhashed, file(to).path())
    };
  }

  static Begin launch(String... programs) {
    List<Executable> all =
        Arrays.stream(programs)
            .map(name -> new Executable(name, name.startsWith("(") ? null : "/bin/" + name, null))
            .toList();
    return Begin.ofLaunch(programs[0], List.of(), all);
  }

  static ShellExec exec(Long beginSeq, String command, String outcome) {
    return new ShellExec(beginSeq, command, List.of(), 0L, "", 0L, "/", 1L, 0L, outcome, "", 0L);
  }

  static NetConnect connect(String host, String client) {
    return new NetConnect(host, "10.0.0.1", 443L, "ok", client, null);
  }

  static ProviderRequest request(Long beginSeq, String origin, String model, Carried... carries) {
    return SampleRequest.to(origin)
        .with(Field.BEGIN_SEQ, beginSeq)
        .with(Field.CLIENT, "OkHttp")
        .calling(model.equals(ProviderRequest.UNKNOWN) ? model : "openai", model)
        .carrying(carries)
        .build();
  }

  static Event start(String runtrail, String home, String policyHash) {
    Fields fields = Fields.ofType("run_start");
    fields.put(Field.V, 1L);
    fields.put(Field.CWD, "/project");
    fields.put(Field.RUNTRAIL, runtrail);
    fields.put(Field.HOME, home);
    fields.put(Field.POLICY_HASH, policyHash);
    return Event.from(fields);
  }
}
