package dev.runtrail.log;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** How the run ended, and its totals. {@code warnings} names the reasons of its gaps. */
public record RunEnd(
    String status,
    @Nullable Long exitCode,
    @Nullable Long iterations,
    @Nullable Long inputTokens,
    @Nullable Long outputTokens,
    List<String> warnings)
    implements Event {
  public static final String TYPE = "run_end";

  static RunEnd from(Fields fields) {
    return new RunEnd(
        fields.textOrEmpty(Field.STATUS),
        fields.number(Field.EXIT_CODE),
        fields.number(Field.ITERATIONS),
        fields.number(Field.INPUT_TOKENS),
        fields.number(Field.OUTPUT_TOKENS),
        fields.texts(Field.WARNINGS));
  }

  @Override
  public Fields fields() {
    Fields fields = Fields.ofType(TYPE);
    fields.put(Field.STATUS, status);
    fields.putIfPresent(Field.EXIT_CODE, exitCode);
    fields.putIfPresent(Field.ITERATIONS, iterations);
    fields.putIfPresent(Field.INPUT_TOKENS, inputTokens);
    fields.putIfPresent(Field.OUTPUT_TOKENS, outputTokens);
    fields.put(Field.WARNINGS, warnings);
    return fields;
  }
}
