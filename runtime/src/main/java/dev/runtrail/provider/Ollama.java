package dev.runtrail.provider;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Ollama's own API. A stream has an object on each line, and counts only on the last. */
final class Ollama extends ModelApi {
  private static final ModelApi COMPATIBLE = new OpenAiChat();
  private static final String OLD_EMBEDDINGS = "/api/embeddings";
  private static final String MODEL = "/model";
  private static final String DONE = "/done";
  private static final String INPUT = "/prompt_eval_count";
  private static final String CACHED = "/prompt_eval_cached_count";
  private static final String OUTPUT = "/eval_count";
  private static final String CALL = "/message/tool_calls/*/function";
  private static final String[] PROMPT = {"/messages", "/prompt", "/input"};

  Ollama() {
    super(
        Pointers.of(PROMPT).and(MODEL),
        Pointers.of(DONE, INPUT, CACHED, OUTPUT)
            .objects(List.of(CALL), "/name")
            .and(COMPATIBLE.responseMembers));
  }

  @Override
  boolean serves(String path) {
    return path.endsWith("/api/chat")
        || path.endsWith("/api/generate")
        || path.endsWith("/api/embed")
        || path.endsWith(OLD_EMBEDDINGS);
  }

  @Override
  Interest interest(Found response, String event) {
    return Interest.nowIfAny(event, "name\"", "_count\"", "true");
  }

  @Override
  void read(String call, Found response) {
    if (call.equals(CALL)) {
      response.toolCalls.add(response.text(CALL + "/name"));
    }
  }

  @Override
  boolean isOver(Found response) {
    return response.is(DONE, true);
  }

  @Override
  @Nullable Usage usage(String path, Found request, Found response) {
    // Only the body tells this path from OpenAI's at a server whose base is /api.
    if (path.endsWith(OLD_EMBEDDINGS) && request.has("/input")) {
      return COMPATIBLE.usage(path, request, response);
    }
    if (!(request.has(MODEL) && request.has(PROMPT)) && !response.has(INPUT)) {
      return null;
    }
    return new Usage(
        "ollama",
        request.text(MODEL),
        response.count(INPUT),
        response.count(CACHED),
        response.count(OUTPUT));
  }
}
