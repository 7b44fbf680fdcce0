package dev.runtrail.log;

import org.jspecify.annotations.Nullable;

/** The answer to a request to run a gated tool. */
public record Approval(String toolName, boolean approved, @Nullable String source)
    implements Event {
  public static final String TYPE = "approval";

  static Approval from(Fields fields) {
    return new Approval(
        fields.textOrEmpty(Field.TOOL_NAME),
        fields.flag(Field.APPROVED),
        fields.text(Field.SOURCE));
  }

  @Override
  public Fields fields() {
    Fields fields = Fields.ofType(TYPE);
    fields.put(Field.TOOL_NAME, toolName);
    fields.put(Field.APPROVED, approved);
    fields.putIfPresent(Field.SOURCE, source);
    return fields;
  }
}
