package dev.runtrail.it.models.host;

import static dev.runtrail.it.models.host.Asking.EMBEDDER;
import static dev.runtrail.it.models.host.Asking.KEY;
import static dev.runtrail.it.models.host.Asking.MODEL;
import static dev.runtrail.it.models.host.Asking.PROMPT;

import com.google.genai.Client;
import com.google.genai.types.GenerateContentResponse;
import com.google.genai.types.HttpOptions;
import com.google.genai.types.HttpRetryOptions;
import java.util.ArrayList;
import java.util.List;

public final class GeminiHost {
  private GeminiHost() {}

  public static void main(String[] arguments) {
    HttpOptions options =
        HttpOptions.builder()
            .baseUrl(arguments[0])
            .retryOptions(HttpRetryOptions.builder().attempts(2).initialDelay(0.01))
            .build();
    for (boolean vertex : List.of(false, true)) {
      try (Client client =
          Client.builder().vertexAI(vertex).apiKey(KEY).httpOptions(options).build()) {
        print(List.of(client.models.generateContent(MODEL, PROMPT, null)));
        List<GenerateContentResponse> chunks = new ArrayList<>();
        try (var stream = client.models.generateContentStream(MODEL, PROMPT, null)) {
          stream.forEach(chunks::add);
        }
        print(chunks);
        client.models.embedContent(EMBEDDER, List.of(PROMPT, PROMPT), null);
        if (vertex) {
          client.models.countTokens(MODEL, PROMPT, null);
        }
      }
    }
  }

  private static void print(List<GenerateContentResponse> chunks) {
    var usage = chunks.get(chunks.size() - 1).usageMetadata().orElseThrow();
    Asking.print(
        usage.promptTokenCount().orElseThrow(),
        usage.candidatesTokenCount().orElseThrow() + usage.thoughtsTokenCount().orElseThrow(),
        chunks.stream()
            .flatMap(chunk -> chunk.functionCalls().stream())
            .map(call -> call.name().orElseThrow()));
  }
}
