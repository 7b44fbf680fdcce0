package dev.runtrail.log;

import org.jspecify.annotations.Nullable;

/** An outgoing connection through a JDK socket. */
public record NetConnect(String host, @Nullable String address, @Nullable Long port, String outcome)
    implements Event {
  public static final String TYPE = "net_connect";

  static NetConnect from(Fields fields) {
    return new NetConnect(
        fields.textOrEmpty(Field.HOST),
        fields.text(Field.ADDRESS),
        fields.number(Field.PORT),
        fields.textOrEmpty(Field.OUTCOME));
  }

  @Override
  public Fields fields() {
    Fields fields = Fields.ofType(TYPE);
    fields.put(Field.HOST, host);
    fields.put(Field.ADDRESS, address);
    fields.put(Field.PORT, port);
    fields.put(Field.OUTCOME, outcome);
    return fields;
  }
}
