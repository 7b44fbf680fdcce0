package dev.runtrail.provider;

import static java.util.Objects.requireNonNullElse;

import org.jspecify.annotations.Nullable;

/** What OpenAI's APIs share, also at Azure and at compatible servers, which mix their names. */
abstract class OpenAi extends ModelApi {
  static final String FINAL_INPUT = "/response/usage/input_tokens";
  static final String[] MODEL = {"/model", "/response/model"};
  private static final String[] PROMPT = {
    "/messages", "/input", "/prompt", "/previous_response_id"
  };
  private static final String[] INPUT = {
    "/usage/prompt_tokens", "/usage/input_tokens", FINAL_INPUT
  };
  private static final String[] CACHED = {
    "/usage/prompt_tokens_details/cached_tokens",
    "/usage/prompt_cache_hit_tokens",
    "/usage/input_tokens_details/cached_tokens",
    "/response/usage/input_tokens_details/cached_tokens"
  };
  private static final String[] OUTPUT = {
    "/usage/completion_tokens", "/usage/output_tokens", "/response/usage/output_tokens"
  };
  private static final String[] TOTAL = {"/usage/total_tokens", "/response/usage/total_tokens"};
  private static final String[] REASONING = {
    "/usage/completion_tokens_details/reasoning_tokens",
    "/usage/output_tokens_details/reasoning_tokens",
    "/response/usage/output_tokens_details/reasoning_tokens"
  };

  OpenAi(Pointers toolCalls) {
    super(
        Pointers.of(PROMPT).and(MODEL),
        toolCalls.and(MODEL).and(INPUT).and(CACHED).and(OUTPUT).and(TOTAL).and(REASONING));
  }

  @Override
  @Nullable Usage usage(String path, Found request, Found response) {
    if (!request.has(PROMPT) && !response.has(INPUT)) {
      return null;
    }
    String asked = request.text(MODEL);
    // At Azure a request names only the alias of a deployment.
    boolean isAlias = path.startsWith("/openai/") || path.contains("/deployments/");
    // Other services have an "input" too, and their "model" may be anything.
    boolean isModelServer = isAlias || request.has("/messages") || response.has(INPUT);
    String served = isModelServer ? response.text(MODEL) : null;
    return new Usage(
        "openai",
        asked == null || (isAlias && served != null) ? served : asked,
        response.count(INPUT),
        response.count(CACHED),
        Found.sum(response.count(OUTPUT), reasoningApart(response)));
  }

  /** Some servers, such as xAI's, count reasoning in the total but not in the output. */
  private static long reasoningApart(Found response) {
    Long total = response.count(TOTAL);
    Long input = response.count(INPUT);
    if (total == null || input == null || !response.has(OUTPUT)) {
      return 0;
    }
    long rest = Math.max(0, total - input - requireNonNullElse(response.count(OUTPUT), 0L));
    return response.has(REASONING)
        ? Math.min(rest, requireNonNullElse(response.count(REASONING), 0L))
        : rest;
  }
}
