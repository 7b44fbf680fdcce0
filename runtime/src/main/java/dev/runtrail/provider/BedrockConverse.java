package dev.runtrail.provider;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Bedrock's Converse API, which has one format for every model. */
final class BedrockConverse extends ModelApi {
  private static final String MODEL = "/model/";
  private static final String INPUT = "/usage/inputTokens";
  private static final String OUTPUT = "/usage/outputTokens";
  private static final String CACHE_READ = "/usage/cacheReadInputTokens";
  private static final String CACHE_WRITE = "/usage/cacheWriteInputTokens";
  private static final String[] PROMPT = {"/messages", "/promptVariables"};

  /** The last is how Nova models wrap the same event when they are invoked. */
  private static final List<String> CALLS =
      List.of(
          "/output/message/content/*/toolUse",
          "/start/toolUse",
          "/contentBlockStart/start/toolUse");

  BedrockConverse() {
    super(
        Pointers.of(PROMPT),
        Pointers.of(INPUT, OUTPUT, CACHE_READ, CACHE_WRITE).objects(CALLS, "/name"));
  }

  /**
   * What stands between {@code /model/} and the action: an id, or an ARN with slashes of its own.
   */
  static @Nullable String model(String path) {
    int start = path.indexOf(MODEL) + MODEL.length();
    int end = path.lastIndexOf('/');
    if (!path.contains(MODEL) || start >= end) {
      return null;
    }
    String model = path.substring(start, end);
    return model.startsWith("arn:") || !model.contains("/") ? model : null;
  }

  @Override
  boolean serves(String path) {
    return (path.endsWith("/converse") || path.endsWith("/converse-stream")) && model(path) != null;
  }

  @Override
  Interest interest(Found response, String event) {
    return Interest.nowIfAny(event, "name\"", "Tokens\"");
  }

  @Override
  void read(String call, Found response) {
    response.toolCalls.add(response.text(call + "/name"));
  }

  @Override
  boolean isOver(Found response) {
    return response.has(OUTPUT);
  }

  /** Its own {@code inputTokens} leaves out what was read from the cache or written to it. */
  @Override
  @Nullable Usage usage(String path, Found request, Found response) {
    if (!request.has(PROMPT) && !response.has(INPUT)) {
      return null;
    }
    Long cached = response.count(CACHE_READ);
    Long input = Found.sum(response.count(INPUT), cached, response.count(CACHE_WRITE));
    return new Usage("bedrock", model(path), input, cached, response.count(OUTPUT));
  }
}
