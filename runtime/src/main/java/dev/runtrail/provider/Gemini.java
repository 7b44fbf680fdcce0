package dev.runtrail.provider;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Google's generation and embeddings, at the Gemini API or Vertex AI. */
final class Gemini extends ModelApi {
  private static final String MODELS = "/models/";
  private static final String SERVED_MODEL = "/modelVersion";
  private static final String PROMPT = "/usageMetadata/promptTokenCount";
  private static final String TOOL_RESULTS = "/usageMetadata/toolUsePromptTokenCount";
  private static final String CACHED = "/usageMetadata/cachedContentTokenCount";
  private static final String ANSWER = "/usageMetadata/candidatesTokenCount";
  private static final String THOUGHTS = "/usageMetadata/thoughtsTokenCount";
  private static final String FINISH = "/candidates/*/finishReason";
  private static final String CALL = "/candidates/*/content/parts/*/functionCall";
  private static final String EMBEDDED = "/predictions/*/embeddings/statistics";
  private static final String[] CONTENT = {"/contents", "/content", "/requests", "/instances"};

  Gemini() {
    super(
        Pointers.of(CONTENT),
        Pointers.of(SERVED_MODEL, PROMPT, TOOL_RESULTS, CACHED, ANSWER, THOUGHTS, FINISH)
            .objects(List.of(CALL, EMBEDDED), "/name", "/token_count"));
  }

  @Override
  boolean serves(String path) {
    return switch (path.substring(Math.max(path.lastIndexOf(':'), 0))) {
      case ":generateContent", ":streamGenerateContent", ":embedContent", ":batchEmbedContents" ->
          true;
      case ":predict" -> path.contains("/publishers/google/") && path.contains("embedding");
      default -> false;
    };
  }

  /** Every event may repeat the counts so far. */
  @Override
  Interest interest(Found response, String event) {
    if (Interest.nowIfAny(event, "Call\"", "Reason\"", "_count\"") == Interest.NOW) {
      return Interest.NOW;
    }
    // Only a member's name has a colon after it, so no text can displace the latest counts.
    return event.contains("TokenCount\":")
        ? Interest.IF_LATEST
        : Interest.nowIfAny(event, "Count\"");
  }

  /** Of a call whose arguments are streamed, only the first piece has a name. */
  @Override
  void read(String object, Found response) {
    if (object.equals(CALL)) {
      response.toolCalls.add(response.text(CALL + "/name"));
    } else {
      response.add(PROMPT, response.count(EMBEDDED + "/token_count"));
    }
  }

  @Override
  boolean isOver(Found response) {
    return response.text(FINISH) != null;
  }

  @Override
  @Nullable Usage usage(String path, Found request, Found response) {
    if (!request.has(CONTENT) && !response.has(PROMPT)) {
      return null;
    }
    int start = path.lastIndexOf(MODELS) + MODELS.length();
    return new Usage(
        "gemini",
        // The path of a tuned model's endpoint holds only a number.
        path.contains(MODELS)
            ? path.substring(start, path.lastIndexOf(':'))
            : response.text(SERVED_MODEL),
        Found.sum(response.count(PROMPT), response.count(TOOL_RESULTS)),
        response.count(CACHED),
        Found.sum(response.count(ANSWER), response.count(THOUGHTS)));
  }
}
