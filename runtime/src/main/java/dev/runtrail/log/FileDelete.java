package dev.runtrail.log;

import org.jspecify.annotations.Nullable;

/** A name that was removed, or moved away. */
public record FileDelete(
    @Nullable Long beginSeq,
    FileRef file,
    @Nullable String beforeHash,
    @Nullable String unhashed,
    @Nullable String movedTo)
    implements Event.Finishing {
  public static final String TYPE = "file_delete";

  static FileDelete from(Fields fields) {
    return new FileDelete(
        fields.number(Field.BEGIN_SEQ),
        FileRef.from(fields),
        fields.text(Field.BEFORE_HASH),
        fields.text(Field.UNHASHED),
        fields.text(Field.MOVED_TO));
  }

  @Override
  public Fields fields() {
    Fields fields = Fields.ofType(TYPE);
    fields.putIfPresent(Field.BEGIN_SEQ, beginSeq);
    file.putInto(fields);
    fields.put(Field.BEFORE_HASH, beforeHash);
    fields.putIfPresent(Field.UNHASHED, unhashed);
    fields.putIfPresent(Field.MOVED_TO, movedTo);
    return fields;
  }
}
