package dev.runtrail.provider;

import java.util.List;

/** OpenAI's completions, chat or not, and embeddings. */
final class OpenAiChat extends OpenAi {
  private static final String ARGUMENTS = "/function/arguments";
  private static final List<String> CALLS =
      List.of(
          "/choices/*/message/tool_calls/*",
          "/choices/*/message/function_call",
          "/choices/*/delta/tool_calls/*",
          "/choices/*/delta/function_call");

  OpenAiChat() {
    super(
        Pointers.of()
            .objects(CALLS, "/index", "/id", "/name", "/function/name", "/custom/name", ARGUMENTS));
  }

  @Override
  boolean serves(String path) {
    return path.endsWith("/completions") || path.endsWith("/embeddings");
  }

  @Override
  Interest interest(Found response, String event) {
    return response.text(MODEL) == null
        ? Interest.NOW
        : Interest.nowIfAny(event, "name\"", "_tokens\"");
  }

  @Override
  void read(String call, Found response) {
    String name = response.text(call + "/function/name", call + "/custom/name", call + "/name");
    if (call.contains("/delta/")) {
      String arguments = response.text(call + ARGUMENTS);
      boolean opensArguments = arguments != null && arguments.startsWith("{");
      response.toolCalls.add(
          response.number(call + "/index"), response.text(call + "/id"), name, opensArguments);
    } else {
      response.toolCalls.add(name);
    }
  }
}
