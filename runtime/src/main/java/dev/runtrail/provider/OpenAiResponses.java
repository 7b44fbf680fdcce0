package dev.runtrail.provider;

import org.jspecify.annotations.Nullable;

/** OpenAI's Responses API. A stream's last event repeats the whole response. */
final class OpenAiResponses implements ModelApi {
  private static final String CALL_SUFFIX = "_call";
  private static final String FINAL_INPUT = "/response/usage/input_tokens";
  private static final String[] PROMPT = {"/input", "/prompt", "/previous_response_id"};
  private static final String[] MODEL = {"/model", "/response/model"};
  private static final String[] INPUT = {"/usage/input_tokens", FINAL_INPUT};
  private static final String[] CACHED = {
    "/usage/input_tokens_details/cached_tokens",
    "/response/usage/input_tokens_details/cached_tokens"
  };
  private static final String[] OUTPUT = {"/usage/output_tokens", "/response/usage/output_tokens"};
  private static final String[] ITEMS = {"/output/*", "/item", "/response/output/*"};
  private static final Pointers REQUEST = Pointers.of(PROMPT, MODEL);
  private static final Pointers RESPONSE =
      Pointers.of(MODEL, INPUT, CACHED, OUTPUT).objects(ITEMS, "/type", "/name", "/id", "/call_id");

  @Override
  public boolean serves(String path) {
    return path.endsWith("/responses") || path.endsWith("/responses/compact");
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
    return Interest.nowIf(!event.contains("\"delta\":"));
  }

  /** A built-in tool has no name but its item's type, such as {@code shell_call}. */
  @Override
  public void read(String item, Found response) {
    String type = response.text(item + "/type");
    String name = response.text(item + "/name");
    if (type == null || !(type.endsWith(CALL_SUFFIX) || type.equals("mcp_approval_request"))) {
      return;
    }
    boolean isBuiltIn = !response.has(item + "/name") && type.endsWith(CALL_SUFFIX);
    response.toolCalls.add(
        null,
        response.text(item + "/call_id", item + "/id"),
        isBuiltIn ? type.substring(0, type.length() - CALL_SUFFIX.length()) : name);
  }

  @Override
  public boolean isOver(Found response, String lastShortEvent) {
    return response.has(FINAL_INPUT) || lastShortEvent.strip().equals("[DONE]");
  }

  @Override
  public @Nullable Usage usage(String path, Found request, Found response) {
    if (!request.has(PROMPT) && !response.has(INPUT)) {
      return null;
    }
    return new Usage(
        "openai",
        OpenAiChat.model(path, request.text(MODEL), response.text(MODEL)),
        response.count(INPUT),
        response.count(CACHED),
        response.count(OUTPUT));
  }
}
