package dev.runtrail.provider;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Bedrock's InvokeModel, whose bodies are in the format of the model's maker. Bedrock adds its own
 * counts: in headers, or to the last event of a stream.
 */
final class BedrockInvoke extends ModelApi {
  private static final List<ModelApi> FORMATS =
      List.of(new Anthropic(), new OpenAiChat(), new BedrockConverse());
  private static final String HEADER = "x-amzn-bedrock-";
  private static final String METRICS = "/amazon-bedrock-invocationMetrics/";
  private static final String[] INPUT = {HEADER + "input-token-count", METRICS + "inputTokenCount"};
  private static final String[] OUTPUT = {
    HEADER + "output-token-count", METRICS + "outputTokenCount"
  };
  private static final String[] CACHE_READ = {
    HEADER + "cache-read-input-token-count", METRICS + "cacheReadInputTokenCount"
  };
  private static final String[] CACHE_WRITE = {
    HEADER + "cache-write-input-token-count", METRICS + "cacheWriteInputTokenCount"
  };
  private static final String LATENCY = HEADER + "invocation-latency";
  private static final String[] PROMPT = {
    "/messages", "/message", "/prompt", "/inputText", "/texts", "/taskType"
  };

  BedrockInvoke() {
    super(Pointers.of(PROMPT), Pointers.of(INPUT[1], OUTPUT[1], CACHE_READ[1], CACHE_WRITE[1]));
    for (ModelApi format : FORMATS) {
      responseMembers.and(format.responseMembers);
    }
  }

  @Override
  boolean serves(String path) {
    return (path.endsWith("/invoke") || path.endsWith("/invoke-with-response-stream"))
        && BedrockConverse.model(path) != null;
  }

  @Override
  List<String> countHeaders() {
    return List.of(INPUT[0], OUTPUT[0], CACHE_READ[0], CACHE_WRITE[0], LATENCY);
  }

  @Override
  Events unwrapping(Events events) {
    return new Base64Chunks(events);
  }

  @Override
  Interest interest(Found response, String event) {
    return Interest.nowIfAny(event, "name\"", "_tokens\"", "Metrics\"");
  }

  @Override
  void read(String object, Found response) {
    for (ModelApi format : FORMATS) {
      if (format.responseMembers.has(object)) {
        format.read(object, response);
      }
    }
  }

  @Override
  boolean isOver(Found response) {
    return response.has(OUTPUT[1]);
  }

  /**
   * Anthropic's counts stand in where a stream is cut short, or the cache's headers are missing.
   */
  @Override
  @Nullable Usage usage(String path, Found request, Found response) {
    String model = BedrockConverse.model(path);
    Usage own = Anthropic.usage(null, response);
    // Many services have such a path and such a request, but Bedrock's ids name a maker.
    boolean isAsked =
        request.has(PROMPT) && model != null && model.matches("arn:.*|[a-z0-9-]+\\..+");
    boolean isAnswered = response.has(INPUT) || response.has(LATENCY) || own.inputTokens() != null;
    if (!isAsked && !isAnswered) {
      return null;
    }
    Long cached = response.count(CACHE_READ);
    Long input = Found.sum(response.count(INPUT), cached, response.count(CACHE_WRITE));
    return new Usage(
        "bedrock",
        model,
        Found.larger(input, own.inputTokens()),
        Found.larger(cached, own.cachedTokens()),
        Found.larger(response.count(OUTPUT), own.outputTokens()));
  }
}
