package dev.runtrail.log;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Announces a side effect before it happens. The record that finishes it names its {@code seq}.
 *
 * @param via the proxy's {@link Endpoint} or the socket's path, for a request that Netty sends
 *     there
 */
public record Begin(
    String op,
    String target,
    @Nullable String realPath,
    @Nullable String scope,
    @Nullable String beforeHash,
    List<String> programs,
    @Nullable String via)
    implements Event {
  public static final String TYPE = "begin";

  public Begin(
      String op,
      String target,
      @Nullable String realPath,
      @Nullable String scope,
      @Nullable String beforeHash,
      List<String> programs) {
    this(op, target, realPath, scope, beforeHash, programs, null);
  }

  static Begin from(Fields fields) {
    return new Begin(
        fields.textOrEmpty(Field.OP),
        fields.textOrEmpty(Field.TARGET),
        fields.text(Field.REAL_PATH),
        fields.text(Field.SCOPE),
        fields.text(Field.BEFORE_HASH),
        fields.texts(Field.PROGRAMS),
        fields.text(Field.VIA));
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
    fields.putIfPresent(Field.VIA, via);
    return fields;
  }
}
