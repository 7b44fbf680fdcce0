package dev.runtrail.provider;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Chat completions, responses and embeddings, at OpenAI, Azure or a compatible server. */
final class OpenAi implements ModelApi {
  private static final String FINAL_INPUT = "/response/usage/input_tokens";
  private static final String[] PROMPT = {"/messages", "/input"};
  private static final String[] MODEL = {"/model", "/response/model"};
  private static final String[] INPUT = {
    "/usage/prompt_tokens", "/usage/input_tokens", FINAL_INPUT
  };
  private static final String[] CACHED = {
    "/usage/prompt_tokens_details/cached_tokens",
    "/usage/input_tokens_details/cached_tokens",
    "/response/usage/input_tokens_details/cached_tokens"
  };
  private static final String[] OUTPUT = {
    "/usage/completion_tokens", "/usage/output_tokens", "/response/usage/output_tokens"
  };
  private static final Set<String> POINTERS = Found.union(PROMPT, MODEL, INPUT, CACHED, OUTPUT);

  @Override
  public boolean serves(String path) {
    return path.endsWith("/chat/completions")
        || path.endsWith("/responses")
        || path.endsWith("/embeddings");
  }

  @Override
  public Set<String> pointers() {
    return POINTERS;
  }

  @Override
  public boolean mayAddTo(Found response, String event) {
    return event.contains("_tokens") || response.text(MODEL) == null;
  }

  @Override
  public boolean isOver(Found response, String lastShortEvent) {
    return lastShortEvent.strip().equals("[DONE]") || response.has(FINAL_INPUT);
  }

  @Override
  public @Nullable Usage usage(String path, Found request, Found response) {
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
