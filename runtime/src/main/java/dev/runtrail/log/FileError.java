package dev.runtrail.log;

import org.jspecify.annotations.Nullable;

/** An attempt that failed; {@code op} is the type that it would have had. */
public record FileError(@Nullable Long beginSeq, String op, FileRef file, @Nullable String error)
    implements Event.Finishing {
  public static final String TYPE = "file_error";

  static FileError from(Fields fields) {
    return new FileError(
        fields.number(Field.BEGIN_SEQ),
        fields.textOrEmpty(Field.OP),
        FileRef.from(fields),
        fields.text(Field.ERROR));
  }

  @Override
  public Fields fields() {
    Fields fields = Fields.ofType(TYPE);
    fields.putIfPresent(Field.BEGIN_SEQ, beginSeq);
    fields.put(Field.OP, op);
    file.putInto(fields);
    fields.put(Field.ERROR, error);
    return fields;
  }
}
