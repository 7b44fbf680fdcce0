package dev.runtrail.provider;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** OpenAI's Responses API. A stream's last event repeats the whole response. */
final class OpenAiResponses implements ModelApi {
  private static final String CALL_SUFFIX = "_call";
  private static final Set<String> NAMED =
      Set.of("function_call", "custom_tool_call", "mcp_call", "mcp_approval_request");
  private static final String UNSTREAMED_ITEM = "/output/*";
  private static final String FINAL_INPUT = "/response/usage/input_tokens";
  private static final String[] PROMPT = {"/input", "/prompt", "/previous_response_id"};
  private static final String[] MODEL = {"/model", "/response/model"};
  private static final String[] INPUT = {"/usage/input_tokens", FINAL_INPUT};
  private static final String[] CACHED = {
    "/usage/input_tokens_details/cached_tokens",
    "/response/usage/input_tokens_details/cached_tokens"
  };
  private static final String[] OUTPUT = {"/usage/output_tokens", "/response/usage/output_tokens"};
  private static final List<String> ITEMS = List.of(UNSTREAMED_ITEM, "/item", "/response/output/*");
  private static final Pointers REQUEST = Pointers.of(PROMPT).and(MODEL);
  private static final Pointers RESPONSE =
      Pointers.of(MODEL)
          .and(INPUT)
          .and(CACHED)
          .and(OUTPUT)
          .objects(ITEMS, "/type", "/name", "/id", "/call_id");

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

  @Override
  public void read(String item, Found response) {
    String name = toolName(item, response);
    String id = response.text(item + "/call_id", item + "/id");
    if (item.equals(UNSTREAMED_ITEM)) {
      response.toolCalls.add(name);
    } else if (response.isWhole(item)) {
      // A stream has each item up to three times, and one cut before its id would seem new.
      response.toolCalls.add(null, id + " " + name, name);
    }
  }

  @Override
  public boolean isOver(Found response) {
    return response.has(FINAL_INPUT);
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

  /** A built-in tool has no name but its item's type, such as {@code shell_call}. */
  private static @Nullable String toolName(String item, Found response) {
    String type = response.text(item + "/type");
    if (type == null) {
      return null;
    } else if (NAMED.contains(type)) {
      return response.text(item + "/name");
    }
    int length = type.length() - CALL_SUFFIX.length();
    return length > 0 && type.endsWith(CALL_SUFFIX) ? type.substring(0, length) : null;
  }
}
