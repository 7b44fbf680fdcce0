package dev.runtrail.export.awp;

import static dev.runtrail.export.awp.AwpLog.AGENT;
import static dev.runtrail.export.awp.AwpLog.WORLD;

import dev.runtrail.export.Source;
import dev.runtrail.export.awp.AwpLog.Value;
import dev.runtrail.log.Approval;
import dev.runtrail.log.Begin;
import dev.runtrail.log.Field;
import dev.runtrail.log.Fields;
import dev.runtrail.log.FileDelete;
import dev.runtrail.log.FileError;
import dev.runtrail.log.FileRead;
import dev.runtrail.log.FileWrite;
import dev.runtrail.log.NetConnect;
import dev.runtrail.log.ProviderRequest;
import dev.runtrail.log.Redaction;
import dev.runtrail.log.RunEnd;
import dev.runtrail.log.RunStart;
import dev.runtrail.log.ShellExec;
import dev.runtrail.log.ToolCall;
import dev.runtrail.verify.Awp;
import dev.runtrail.verify.Entry;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns each record into the message that AWP has for it, which also holds the record whole. */
public final class AwpExport {
  private static final Form SESSION =
      new Form(
          "'session_id':$,'protocol_version':'0.1','manifest':{'hooks':$,'channels':$},"
              + "'grant':{'mode':$,'policy_hash':$},'"
              + Awp.SOURCE
              + "':$");
  private static final Form SUBMIT =
      Form.message(AGENT, "action.submit", "'action_id':$,'type':$,'params':{'target':$}");
  private static final Form STATUS =
      Form.message(WORLD, "action.status", "'action_id':$,'state':$");
  private static final Form REASON = new Form(",'reason':$");
  private static final Form APPROVAL =
      Form.message(WORLD, "safety.approval.respond", "'approval_id':$,'decision':$");
  private static final Form CLOSED = Form.message(WORLD, "session.state", "'state':'closed'");
  private static final Form EVENT = Form.message(WORLD, "world.event", "'event':$");
  private static final Form NOTICE = new Form(",'status_seq':$,'ts_mono_ns':$");
  private static final Form RECORD = new Form(",'x-runtrail.record':$");

  private static final List<Field> TARGETS =
      List.of(Field.TARGET, Field.PATH, Field.COMMAND, Field.ORIGIN, Field.HOST, Field.TOOL);

  private final Source source;
  private final AwpLog log;
  private final Frames frames;
  private final Clock clock = new Clock();
  private long statusSeq;

  private AwpExport(Source source, OutputStream out) throws IOException {
    this.source = source;
    this.log = new AwpLog(out);
    this.frames = new Frames(log, source.bundle());
  }

  public static void write(Source source, OutputStream out) throws IOException {
    AwpExport export = new AwpExport(source, out);
    source.read(export::add);
    export.log.seal();
  }

  private void add(Entry entry) throws IOException {
    log.advanceTo(clock.nanos(entry.fields()));
    if (entry.seq() == 0) {
      header(entry);
      frames.write(entry, false, null);
      return;
    }
    switch (entry.fields().textOrEmpty(Field.TYPE)) {
      case Begin.TYPE -> {
        beginSubmit(entry);
        log.add(RECORD, entry);
        log.endMessage();
        frames.write(entry, false, actionId(entry));
      }
      case FileRead.TYPE,
          FileWrite.TYPE,
          FileDelete.TYPE,
          FileError.TYPE,
          ShellExec.TYPE,
          ProviderRequest.TYPE,
          NetConnect.TYPE,
          ToolCall.TYPE ->
          finish(entry);
      case Approval.TYPE -> approval(entry);
      case RunEnd.TYPE -> {
        log.add(CLOSED, log.time());
        endNotice(entry);
      }
      // The frames of the payload that it replaces have its content already.
      case Redaction.TYPE -> event(entry);
      default -> {
        event(entry);
        frames.write(entry, true, entry.fields().has(Field.BEGIN_SEQ) ? actionId(entry) : null);
      }
    }
  }

  private void header(Entry start) throws IOException {
    Fields fields = start.fields();
    String[] hooks = fields.texts(Field.HOOKS).toArray(String[]::new);
    log.beginHeader(source.bundle().exists() ? RunStart.REPLAY_BUNDLE : RunStart.AUDIT_RECORD);
    log.add(
        SESSION,
        source.runId(),
        (Value) json -> json.writeArray(hooks, 0, hooks.length),
        (Value) Frames::listChannels,
        fields.text(Field.MODE),
        fields.text(Field.POLICY_HASH),
        (Value) source::describe);
    log.add(RECORD, start);
    log.end();
  }

  private void beginSubmit(Entry entry) throws IOException {
    Fields fields = entry.fields();
    String type = fields.text(fields.has(Field.OP) ? Field.OP : Field.TYPE);
    log.add(SUBMIT, log.time(), actionId(entry), type, target(fields));
  }

  private void finish(Entry entry) throws IOException {
    if (entry.fields().number(Field.BEGIN_SEQ) == null) {
      beginSubmit(entry);
      log.endMessage();
    }
    String id = actionId(entry);
    frames.write(entry, true, id);
    Ending ending = Ending.of(entry.fields());
    log.add(STATUS, log.time(), id, ending.state);
    if (ending.reason != null) {
      log.add(REASON, ending.reason);
    }
    endNotice(entry);
  }

  private void approval(Entry entry) throws IOException {
    String decision = entry.fields().flag(Field.APPROVED) ? "approve" : "deny";
    log.add(APPROVAL, log.time(), "ap-" + entry.seq(), decision);
    log.add(RECORD, entry);
    log.endMessage();
  }

  private void event(Entry entry) throws IOException {
    log.add(EVENT, log.time(), "x-runtrail." + entry.fields().textOrEmpty(Field.TYPE));
    endNotice(entry);
  }

  private void endNotice(Entry entry) throws IOException {
    log.add(NOTICE, ++statusSeq, log.time());
    log.add(RECORD, entry);
    log.endMessage();
  }

  private static String actionId(Entry entry) {
    Long begin = entry.fields().number(Field.BEGIN_SEQ);
    return "a-" + (begin == null ? entry.seq() : begin);
  }

  private static @Nullable String target(Fields fields) {
    for (Field field : TARGETS) {
      if (fields.has(field)) {
        return fields.text(field);
      }
    }
    return null;
  }
}
