package dev.runtrail.export.ocsf;

import static java.util.Objects.requireNonNullElse;

import dev.runtrail.log.Begin;
import dev.runtrail.log.Event;
import dev.runtrail.log.Field;
import dev.runtrail.log.FileDelete;
import dev.runtrail.log.FileError;
import dev.runtrail.log.FileRead;
import dev.runtrail.log.FileWrite;
import dev.runtrail.log.Gap;
import dev.runtrail.log.JsonObject;
import dev.runtrail.log.NetConnect;
import dev.runtrail.log.PolicyViolation;
import dev.runtrail.log.ProviderRequest;
import dev.runtrail.log.RunEnd;
import dev.runtrail.log.RunStart;
import dev.runtrail.log.ShellExec;
import dev.runtrail.log.ToolCall;
import dev.runtrail.log.WorkspaceChange;
import dev.runtrail.report.EventLines;
import dev.runtrail.verify.Entry;
import dev.runtrail.verify.PayloadCheck;
import dev.runtrail.verify.Verdict;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;

/** Writes one event for each verified record, and a finding if the chain is not intact. */
public final class OcsfExport {
  private static final String SCHEMA = "1.8.0";

  private final OutputStream out;
  private final JsonObject device;
  private final JsonObject source;
  private final JsonObject product = Draft.named("Runtrail").put("vendor_name", "Runtrail");
  private final EventLines words = new EventLines();

  // Filled anew for each event.
  private final JsonObject line = new JsonObject();
  private final JsonObject metadata = new JsonObject();

  // What most events have in common, encoded once.
  private final JsonObject usualOrigin = new JsonObject();
  private final JsonObject usualMetadata = new JsonObject();

  private String runId;
  private JsonObject jvm;
  private long time;
  private long withheld;

  /** The run id serves where the log holds none. No log names its machine. */
  public OcsfExport(String runId, String machine, OutputStream out) {
    this.runId = runId;
    this.out = out;
    this.device = Draft.named(machine).put("type_id", 0);
    this.source = Draft.named(machine);
    this.jvm = ProcessEvents.jvm(runId, null);
    encodeUsual();
  }

  public Verdict write(Path log) throws IOException {
    time = Files.getLastModifiedTime(log).toMillis();
    Verdict verdict = PayloadCheck.read(log, this::add);
    if (verdict.kind() != Verdict.Kind.INTACT) {
      String uid = uid(verdict.records()) + ":" + verdict.kind().word();
      Draft finding = FindingEvents.of(verdict, withheld, uid);
      describe(finding, verdict.records(), uid);
      finish(finding, verdict.line()).writeLine(out);
    }
    return verdict;
  }

  private void add(Entry entry) {
    if (!entry.trusted()) {
      withheld++;
      return;
    }
    Instant at = entry.time();
    time = at == null ? time : at.toEpochMilli();
    Draft draft = draft(entry);
    describe(draft, entry.seq(), entry.hash()).put("event_code", entry.fields().text(Field.TYPE));
    try {
      finish(draft, words.message(entry)).putEncoded("unmapped", entry.text()).writeLine(out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Draft draft(Entry entry) {
    Event event = entry.event();
    if (event instanceof FileRead read) {
      return FileEvents.of(read);
    } else if (event instanceof FileWrite write) {
      return FileEvents.of(write);
    } else if (event instanceof FileDelete delete) {
      return FileEvents.of(delete);
    } else if (event instanceof FileError error) {
      return FileEvents.of(error);
    } else if (event instanceof WorkspaceChange change) {
      return FileEvents.of(change);
    } else if (event instanceof Begin begin) {
      return switch (begin.op()) {
        case FileWrite.TYPE, FileDelete.TYPE -> FileEvents.of(begin);
        case ShellExec.TYPE -> ProcessEvents.of(begin, uid(entry.seq()));
        case ProviderRequest.TYPE -> NetworkEvents.of(begin, source);
        default -> unmapped(entry);
      };
    } else if (event instanceof ShellExec exec) {
      return ProcessEvents.of(exec, uid(requireNonNullElse(exec.beginSeq(), entry.seq())));
    } else if (event instanceof RunStart start && entry.seq() == 0) {
      runId = requireNonNullElse(start.runId(), runId);
      jvm = ProcessEvents.jvm(runId, start);
      product.put("version", start.runtrail());
      encodeUsual();
      return ProcessEvents.of(start, jvm);
    } else if (event instanceof RunEnd end) {
      return ProcessEvents.of(end, jvm);
    } else if (event instanceof NetConnect peer) {
      return NetworkEvents.of(peer, source);
    } else if (event instanceof ProviderRequest request) {
      return NetworkEvents.of(request, source);
    } else if (event instanceof ToolCall call) {
      return NetworkEvents.of(call, source);
    } else if (event instanceof PolicyViolation refusal) {
      return FindingEvents.of(refusal, uid(entry.seq()));
    } else if (event instanceof Gap gap) {
      return FindingEvents.of(gap, uid(entry.seq()));
    }
    return unmapped(entry);
  }

  private static Draft unmapped(Entry entry) {
    return OcsfClass.BASE.activity(OcsfClass.OTHER, entry.fields().textOrEmpty(Field.TYPE)).draft();
  }

  private void encodeUsual() {
    usualOrigin.clear().putAll(origin(new JsonObject().put("process", jvm)));
    usualMetadata.clear().putAll(metadataOf(Draft.USUAL_PROFILES));
  }

  private JsonObject origin(JsonObject actor) {
    return new JsonObject().put("actor", actor).put("device", device);
  }

  private JsonObject metadataOf(List<String> profiles) {
    return new JsonObject()
        .put("version", SCHEMA)
        .put("product", product)
        .put("profiles", profiles)
        .put("correlation_uid", runId);
  }

  /** Starts the {@link #metadata} of the next event. */
  private JsonObject describe(Draft draft, long seq, String uid) {
    boolean isUsual = draft.profiles.equals(Draft.USUAL_PROFILES);
    return metadata
        .clear()
        .putAll(isUsual ? usualMetadata : metadataOf(draft.profiles))
        .put("sequence", seq)
        .put("uid", uid);
  }

  private JsonObject finish(Draft draft, String message) {
    return line.clear()
        .putAll(draft.activity)
        .putAll(draft.json)
        .put("time", time)
        .putAll(draft.severity.json())
        .put("message", message)
        .putAll(draft.actor == null ? usualOrigin : origin(draft.actor))
        .put("metadata", metadata);
  }

  private String uid(long seq) {
    return runId + ":" + seq;
  }
}
