package dev.runtrail.provider;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Completions, chat or not, and embeddings, at OpenAI, Azure or a compatible server. */
final class OpenAiChat implements ModelApi {
  private static final String[] PROMPT = {"/messages", "/input", "/prompt"};
  private static final String[] MODEL = {"/model"};
  private static final String[] INPUT = {"/usage/prompt_tokens", "/usage/input_tokens"};
  private static final String[] CACHED = {
    "/usage/prompt_tokens_details/cached_tokens", "/usage/prompt_cache_hit_tokens"
  };
  private static final String[] OUTPUT = {"/usage/completion_tokens", "/usage/output_tokens"};
  private static final List<String> CALLS =
      List.of(
          "/choices/*/message/tool_calls/*",
          "/choices/*/message/function_call",
          "/choices/*/delta/tool_calls/*",
          "/choices/*/delta/function_call");
  private static final Pointers REQUEST = Pointers.of(PROMPT).and(MODEL);
  private static final Pointers RESPONSE =
      Pointers.of(MODEL)
          .and(INPUT)
          .and(CACHED)
          .and(OUTPUT)
          .objects(CALLS, "/index", "/id", "/name", "/function/name", "/custom/name");

  /** At Azure a request names only the alias of a deployment. */
  static @Nullable String model(String path, @Nullable String asked, @Nullable String served) {
    boolean isAlias = path.startsWith("/openai/") || path.contains("/deployments/");
    return asked == null || (isAlias && served != null) ? served : asked;
  }

  @Override
  public boolean serves(String path) {
    return path.endsWith("/completions") || path.endsWith("/embeddings");
  }

  @Override
  public Pointers request() {
    return REQUEST;
  }

  @Override
  public Pointers response() {
    return RESPONSE;
  }

  @Override
  public Interest interest(Found response, String event) {
    return Interest.nowIf(
        event.contains("name\"") || event.contains("_tokens\"") || response.text(MODEL) == null);
  }

  @Override
  public void read(String call, Found response) {
    String name = response.text(call + "/function/name", call + "/custom/name", call + "/name");
    if (call.contains("/delta/")) {
      response.toolCalls.add(response.number(call + "/index"), response.text(call + "/id"), name);
    } else {
      response.toolCalls.add(name);
    }
  }

  @Override
  public @Nullable Usage usage(String path, Found request, Found response) {
    if (!request.has(PROMPT) && !response.has(INPUT)) {
      return null;
    }
    return new Usage(
        "openai",
        model(path, request.text(MODEL), response.text(MODEL)),
        response.count(INPUT),
        response.count(CACHED),
        response.count(OUTPUT));
  }
}
