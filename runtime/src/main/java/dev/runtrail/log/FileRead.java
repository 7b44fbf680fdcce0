package dev.runtrail.log;

import org.jspecify.annotations.Nullable;

/** One open for reading, with the whole file as it was then. */
public record FileRead(
    FileRef file, @Nullable String sha256, @Nullable Long bytes, @Nullable String unhashed)
    implements Event {
  public static final String TYPE = "file_read";

  static FileRead from(Fields fields) {
    return new FileRead(
        FileRef.from(fields),
        fields.text(Field.SHA256),
        fields.number(Field.BYTES),
        fields.text(Field.UNHASHED));
  }

  @Override
  public Fields fields() {
    Fields fields = Fields.ofType(TYPE);
    file.putInto(fields);
    fields.put(Field.SHA256, sha256);
    fields.put(Field.BYTES, bytes);
    fields.putIfPresent(Field.UNHASHED, unhashed);
    return fields;
  }
}
