package dev.runtrail.provider;

import java.util.List;

/** OpenAI's completions, chat or not, and embeddings. */
final class OpenAiChat extends OpenAi {
  private static final List<String> CALLS =
      List.of(
          "/choices/*/message/tool_calls/*",
          "/choices/*/message/function_call",
          "/choices/*/delta/tool_calls/*",
          "/choices/*/delta/function_call");

  OpenAiChat() {
    super(Pointers.of().objects(CALLS, "/index", "/id", "/name", "/function/name", "/custom/name"));
  }

  @Override
  boolean serves(String path) {
    return path.endsWith("/completions") || path.endsWith("/embeddings");
  }

  @Override
  Interest interest(Found response, String event) {
    return Interest.nowIf(
        event.contains("name\"") || event.contains("_tokens\"") || response.text(MODEL) == null);
  }

  @Override
  void read(String call, Found response) {
    String name = response.text(call + "/function/name", call + "/custom/name", call + "/name");
    if (call.contains("/delta/")) {
      response.toolCalls.add(response.number(call + "/index"), response.text(call + "/id"), name);
    } else {
      response.toolCalls.add(name);
    }
  }
}
