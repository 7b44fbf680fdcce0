package dev.runtrail.log;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Announces a side effect before it happens. The record that finishes it names its {@code seq}. */
public record Begin(
    String op,
    String target,
    @Nullable String realPath,
    @Nullable String scope,
    @Nullable String beforeHash,
    List<String> programs)
    implements Event {
  public static final String TYPE = "begin";

  static Begin from(Fields fields) {
    return new Begin(
        fields.textOrEmpty(Field.OP),
        fields.textOrEmpty(Field.TARGET),
        fields.text(Field.REAL_PATH),
        fields.text(Field.SCOPE),
        fields.text(Field.BEFORE_HASH),
        fields.texts(Field.PROGRAMS));
  }

  @Override
  public Fields fields() {
    Fields fields = Fields.ofType(TYPE);
    fields.put(Field.OP, op);
    fields.put(Field.TARGET, target);
    fields.putIfPresent(Field.REAL_PATH, realPath);
    fields.putIfPresent(Field.SCOPE, scope);
    fields.putIfPresent(Field.BEFORE_HASH, beforeHash);
    fields.putIfPresent(Field.PROGRAMS, programs.isEmpty() ? null : programs);
    return fields;
  }
}
