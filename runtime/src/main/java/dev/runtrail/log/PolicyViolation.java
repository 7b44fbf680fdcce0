package dev.runtrail.log;

/** An operation that a rule refused. */
public record PolicyViolation(String rule, String tool, String target) implements Event {
  public static final String TYPE = "policy_violation";

  static PolicyViolation from(Fields fields) {
    return new PolicyViolation(
        fields.textOrEmpty(Field.RULE),
        fields.textOrEmpty(Field.TOOL),
        fields.textOrEmpty(Field.TARGET));
  }

  @Override
  public Fields fields() {
    Fields fields = Fields.ofType(TYPE);
    fields.put(Field.RULE, rule);
    fields.put(Field.TOOL, tool);
    fields.put(Field.TARGET, target);
    return fields;
  }
}
