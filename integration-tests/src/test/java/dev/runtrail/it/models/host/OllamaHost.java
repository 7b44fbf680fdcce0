package dev.runtrail.it.models.host;

import static dev.runtrail.it.models.host.Asking.EMBEDDER;
import static dev.runtrail.it.models.host.Asking.KEY;
import static dev.runtrail.it.models.host.Asking.MODEL;
import static dev.runtrail.it.models.host.Asking.PROMPT;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.model.StreamingResponseHandler;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.chat.response.StreamingChatResponseHandler;
import dev.langchain4j.model.ollama.OllamaChatModel;
import dev.langchain4j.model.ollama.OllamaEmbeddingModel;
import dev.langchain4j.model.ollama.OllamaLanguageModel;
import dev.langchain4j.model.ollama.OllamaStreamingChatModel;
import dev.langchain4j.model.ollama.OllamaStreamingLanguageModel;
import dev.langchain4j.model.output.Response;
import dev.langchain4j.model.output.TokenUsage;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

public final class OllamaHost {
  private OllamaHost() {}

  private static final Map<String, String> HEADERS = Map.of("Authorization", "Bearer " + KEY);

  public static void main(String[] arguments) {
    String url = arguments[0];
    print(
        OllamaChatModel.builder()
            .baseUrl(url)
            .customHeaders(HEADERS)
            .modelName(MODEL)
            .build()
            .chat(UserMessage.from(PROMPT)));
    Listener chat = new Listener();
    OllamaStreamingChatModel.builder()
        .baseUrl(url)
        .customHeaders(HEADERS)
        .modelName(MODEL)
        .build()
        .chat(PROMPT, chat);
    chat.done.join();

    print(
        OllamaLanguageModel.builder()
            .baseUrl(url)
            .customHeaders(HEADERS)
            .modelName(MODEL)
            .build()
            .generate(PROMPT)
            .tokenUsage(),
        Stream.of());
    Listener text = new Listener();
    OllamaStreamingLanguageModel.builder()
        .baseUrl(url)
        .customHeaders(HEADERS)
        .modelName(MODEL)
        .build()
        .generate(PROMPT, text);
    text.done.join();

    OllamaEmbeddingModel.builder()
        .baseUrl(url)
        .customHeaders(HEADERS)
        .modelName(EMBEDDER)
        .build()
        .embed(PROMPT);
  }

  private static void print(ChatResponse response) {
    print(
        response.tokenUsage(),
        response.aiMessage().toolExecutionRequests().stream().map(ToolExecutionRequest::name));
  }

  private static void print(TokenUsage usage, Stream<String> tools) {
    Asking.print(usage.inputTokenCount(), usage.outputTokenCount(), tools);
  }

  private static final class Listener
      implements StreamingChatResponseHandler, StreamingResponseHandler<String> {
    final CompletableFuture<Void> done = new CompletableFuture<>();

    @Override
    public void onNext(String token) {}

    @Override
    public void onPartialResponse(String token) {}

    @Override
    public void onCompleteResponse(ChatResponse response) {
      print(response);
      done.complete(null);
    }

    @Override
    public void onComplete(Response<String> response) {
      print(response.tokenUsage(), Stream.of());
      done.complete(null);
    }

    @Override
    public void onError(Throwable error) {
      done.completeExceptionally(error);
    }
  }
}
