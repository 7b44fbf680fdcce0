package dev.runtrail.log;

import org.jspecify.annotations.Nullable;

/**
 * One close of a file that was open for writing, or a new name made by a copy, move or link.
 *
 * @param created tells a new file from an old one that has no hash
 * @param stillOpen the run ended first, so the file may have changed after it was hashed
 */
public record FileWrite(
    @Nullable Long beginSeq,
    FileRef file,
    @Nullable String beforeHash,
    @Nullable String afterHash,
    @Nullable String unhashed,
    @Nullable Long added,
    @Nullable Long removed,
    boolean approximate,
    @Nullable String movedFrom,
    @Nullable String linkTo,
    boolean created,
    boolean stillOpen)
    implements Event.Finishing {
  public static final String TYPE = "file_write";

  static FileWrite from(Fields fields) {
    return new FileWrite(
        fields.number(Field.BEGIN_SEQ),
        FileRef.from(fields),
        fields.text(Field.BEFORE_HASH),
        fields.text(Field.AFTER_HASH),
        fields.text(Field.UNHASHED),
        fields.number(Field.ADDED),
        fields.number(Field.REMOVED),
        fields.flag(Field.APPROXIMATE),
        fields.text(Field.MOVED_FROM),
        fields.text(Field.LINK_TO),
        fields.flag(Field.CREATED),
        fields.flag(Field.STILL_OPEN));
  }

  @Override
  public Fields fields() {
    Fields fields = Fields.ofType(TYPE);
    fields.putIfPresent(Field.BEGIN_SEQ, beginSeq);
    file.putInto(fields);
    fields.put(Field.BEFORE_HASH, beforeHash);
    fields.put(Field.AFTER_HASH, afterHash);
    fields.putIfPresent(Field.UNHASHED, unhashed);
    fields.put(Field.ADDED, added);
    fields.put(Field.REMOVED, removed);
    fields.putIfPresent(Field.APPROXIMATE, approximate ? true : null);
    fields.putIfPresent(Field.MOVED_FROM, movedFrom);
    fields.putIfPresent(Field.LINK_TO, linkTo);
    fields.putIfPresent(Field.CREATED, created ? true : null);
    fields.putIfPresent(Field.STILL_OPEN, stillOpen ? true : null);
    return fields;
  }
}
