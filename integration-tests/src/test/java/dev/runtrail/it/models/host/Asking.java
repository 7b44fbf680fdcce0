package dev.runtrail.it.models.host;

import java.util.stream.Stream;

/** What every SDK is given, and how its host says what the SDK made of an answer. */
public final class Asking {
  public static final String KEY = "AKIAIOSFODNN7EXAMPLE";
  public static final String PROMPT = "Where is the spare key hidden";
  public static final String MODEL = "model-1.5";
  public static final String EMBEDDER = "text-embedding-1";
  public static final String PROFILE =
      "arn:aws:bedrock:us-east-1:123456789012:inference-profile/us.model-v1:0";

  private Asking() {}

  public static String line(long input, long output, Stream<String> tools) {
    return input + " in, " + output + " out, " + tools.toList();
  }

  static void print(long input, long output, Stream<String> tools) {
    System.out.println(line(input, output, tools));
  }
}
