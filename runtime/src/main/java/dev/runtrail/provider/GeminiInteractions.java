package dev.runtrail.provider;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Google's Interactions API. Its first revision had outputs where later ones have steps. */
final class GeminiInteractions extends ModelApi {
  private static final String[] MODEL = {"/model", "/agent"};
  private static final String PROMPT = "/input";
  private static final String USAGE = "/usage";
  private static final String FINAL_USAGE = "/interaction/usage";
  private static final String INPUT = "/total_input_tokens";
  private static final String TOOL_RESULTS = "/total_tool_use_tokens";
  private static final String CACHED = "/total_cached_tokens";
  private static final String ANSWER = "/total_output_tokens";
  private static final String THOUGHTS = "/total_thought_tokens";
  private static final String[] COUNTS = {INPUT, TOOL_RESULTS, CACHED, ANSWER, THOUGHTS};
  private static final List<String> STEPS = List.of("/steps/*", "/step", "/outputs/*", "/delta");

  GeminiInteractions() {
    super(
        Pointers.of(MODEL).and(PROMPT),
        Pointers.of()
            .below(USAGE, COUNTS)
            .below(FINAL_USAGE, COUNTS)
            .objects(STEPS, "/type", "/name", "/id"));
  }

  @Override
  boolean serves(String path) {
    return path.endsWith("/interactions");
  }

  @Override
  Interest interest(Found response, String event) {
    return Interest.nowIfAny(event, "name\"", "_tokens\"");
  }

  @Override
  void read(String step, Found response) {
    if (response.is(step + "/type", "function_call")) {
      response.toolCalls.add(response.text(step + "/id"), response.text(step + "/name"));
    }
  }

  @Override
  boolean isOver(Found response) {
    return response.has(FINAL_USAGE + INPUT);
  }

  @Override
  @Nullable Usage usage(String path, Found request, Found response) {
    boolean isAsked = request.has(PROMPT) && request.has("/model");
    if (!isAsked && count(INPUT, response) == null) {
      return null;
    }
    return new Usage(
        "gemini",
        request.text(MODEL),
        Found.sum(count(INPUT, response), count(TOOL_RESULTS, response)),
        count(CACHED, response),
        Found.sum(count(ANSWER, response), count(THOUGHTS, response)));
  }

  private static @Nullable Long count(String name, Found response) {
    return response.count(FINAL_USAGE + name, USAGE + name);
  }
}
