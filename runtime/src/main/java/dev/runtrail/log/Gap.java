package dev.runtrail.log;

import org.jspecify.annotations.Nullable;

/** Something that could not be seen or recorded, {@code count} times. */
public record Gap(String reason, String detail, @Nullable Long count) implements Event {
  public static final String TYPE = "gap";

  static Gap from(Fields fields) {
    return new Gap(
        fields.textOrEmpty(Field.REASON),
        fields.textOrEmpty(Field.DETAIL),
        fields.number(Field.COUNT));
  }

  @Override
  public Fields fields() {
    Fields fields = Fields.ofType(TYPE);
    fields.put(Field.REASON, reason);
    fields.put(Field.DETAIL, detail);
    fields.putIfPresent(Field.COUNT, count);
    return fields;
  }
}
