package dev.runtrail.log;

import org.jspecify.annotations.Nullable;

/**
 * The answer to a request to run a gated tool, or to a policy's question.
 *
 * @param rule the {@code ask} rule, with the {@code target} that it asked about
 */
public record Approval(
    String toolName,
    boolean approved,
    @Nullable String source,
    @Nullable String rule,
    @Nullable String target)
    implements Event {
  public static final String TYPE = "approval";

  public Approval(String toolName, boolean approved, @Nullable String source) {
    this(toolName, approved, source, null, null);
  }

  /** The {@code toolName} of a policy's question about an act. */
  public static String toolNameOf(Act act) {
    return act.kind() == Act.Kind.TOOL ? act.target() : act.kind().text();
  }

  static Approval from(Fields fields) {
    return new Approval(
        fields.textOrEmpty(Field.TOOL_NAME),
        fields.flag(Field.APPROVED),
        fields.text(Field.SOURCE),
        fields.text(Field.RULE),
        fields.text(Field.TARGET));
  }

  @Override
  public Fields fields() {
    Fields fields = Fields.ofType(TYPE);
    fields.put(Field.TOOL_NAME, toolName);
    fields.put(Field.APPROVED, approved);
    fields.putIfPresent(Field.SOURCE, source);
    fields.putIfPresent(Field.RULE, rule);
    fields.putIfPresent(Field.TARGET, target);
    return fields;
  }
}
