package dev.runtrail.log;

import java.util.List;

/** A {@code POST} that got a 200, with whatever else a test cares about. */
public final class SampleRequest {
  private final Fields fields = Fields.ofType(ProviderRequest.TYPE);

  private SampleRequest() {}

  public static SampleRequest to(String origin) {
    return new SampleRequest()
        .with(Field.ORIGIN, origin)
        .with(Field.METHOD, "POST")
        .with(Field.OUTCOME, Outcome.OK)
        .with(Field.STATUS_CODE, 200L)
        .with(Field.DURATION_MS, 1L)
        .calling(ProviderRequest.UNKNOWN, ProviderRequest.UNKNOWN);
  }

  public SampleRequest with(Field field, Object value) {
    fields.put(field, value);
    return this;
  }

  public SampleRequest calling(String provider, String model) {
    return with(Field.PROVIDER, provider).with(Field.MODEL, model);
  }

  public SampleRequest bytes(Long sent, Long received) {
    return with(Field.REQUEST_BYTES, sent).with(Field.RESPONSE_BYTES, received);
  }

  public SampleRequest tokens(Long input, Long cached, Long output) {
    return with(Field.INPUT_TOKENS, input)
        .with(Field.CACHED_TOKENS, cached)
        .with(Field.OUTPUT_TOKENS, output);
  }

  public SampleRequest carrying(Carried... files) {
    Carried.putInto(fields, List.of(files));
    return this;
  }

  public ProviderRequest build() {
    return ProviderRequest.from(fields);
  }
}
