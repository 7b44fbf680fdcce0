package dev.runtrail.export.dataset;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.runtrail.export.SafeJson;
import dev.runtrail.export.Source;
import dev.runtrail.verify.Awp;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Locale;

/** Spells a dataset. Every step has every member, so that a table can be made of it. */
final class StepLines {
  private static final int VERSION = 1;

  private final JsonGenerator json;

  StepLines(Source source, OutputStream out) throws IOException {
    json = SafeJson.to(out);
    json.writeStartObject();
    json.writeStringField(Awp.CLASS, Awp.DATASET);
    json.writeNumberField("version", VERSION);
    json.writeFieldName("source");
    source.describe(json);
    endLine();
  }

  void write(Step step) throws IOException {
    json.writeStartObject();
    json.writeNumberField("trajectory", step.trajectory());
    json.writeNumberField("step", step.number());
    json.writeStringField("action_id", step.actionId());
    observation(step.observation());
    action(step);
    outcome(step);
    endLine();
  }

  private void observation(Observation seen) throws IOException {
    json.writeObjectFieldStart("observation");
    json.writeStringField("after", seen.after());
    json.writeStringField("system", seen.system());
    member("tools", seen.tools());
    member("removed", new Node(seen.removed()));
    json.writeArrayFieldStart("messages");
    for (Observation.Added added : seen.added()) {
      json.writeStartObject();
      member("at", new Node(added.place()));
      message(added.item());
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeEndObject();
  }

  private void message(Item item) throws IOException {
    json.writeStringField("role", item.role());
    json.writeStringField("type", item.type().name().toLowerCase(Locale.ROOT));
    if (item.type() == Item.Type.TOOL_CALL || item.type() == Item.Type.TOOL_RESULT) {
      text("call_id", item.id());
      text("tool", item.tool());
    }
    switch (item.type()) {
      case TOOL_CALL -> member("arguments", item.value());
      case OTHER -> member("block", item.value());
      case TEXT, REASONING, TOOL_RESULT -> member("text", item.value());
    }
    if (item.isError()) {
      json.writeBooleanField("is_error", true);
    }
  }

  private void action(Step step) throws IOException {
    Exchange exchange = step.exchange();
    json.writeObjectFieldStart("action");
    json.writeStringField("tool", step.call().tool());
    member("arguments", step.call().value());
    text("call_id", step.call().id());
    text("text", step.text());
    text("reasoning", step.reasoning());
    text("provider", exchange == null ? "" : exchange.provider());
    text("model", exchange == null ? "" : exchange.model());
    json.writeNumberField("seq", step.seq());
    json.writeEndObject();
  }

  private void outcome(Step step) throws IOException {
    json.writeObjectFieldStart("outcome");
    json.writeStringField("status", step.outcome().status());
    member("result", step.outcome().result());
    json.writeBooleanField("sent", step.outcome().wasSent());
    member("duration_ms", new Node(step.outcome().durationMs()));
    text("answer", step.answer());
    json.writeEndObject();
  }

  private void text(String name, String text) throws IOException {
    json.writeStringField(name, text.isEmpty() ? null : text);
  }

  private void member(String name, Node value) throws IOException {
    json.writeFieldName(name);
    Nodes.write(value, json);
  }

  private void endLine() throws IOException {
    json.writeEndObject();
    json.writeRaw('\n');
    json.flush();
  }
}
