package dev.runtrail.provider;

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

  OpenAi(Pointers toolCalls) {
    super(Pointers.of(PROMPT).and(MODEL), toolCalls.and(MODEL).and(INPUT).and(CACHED).and(OUTPUT));
  }

  @Override
  @Nullable Usage usage(String path, Found request, Found response) {
    if (!request.has(PROMPT) && !response.has(INPUT)) {
      return null;
    }
    String asked = request.text(MODEL);
    String served = response.text(MODEL);
    // At Azure a request names only the alias of a deployment.
    boolean isAlias = path.startsWith("/openai/") || path.contains("/deployments/");
    return new Usage(
        "openai",
        asked == null || (isAlias && served != null) ? served : asked,
        response.count(INPUT),
        response.count(CACHED),
        response.count(OUTPUT));
  }
}
