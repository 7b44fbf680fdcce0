package dev.runtrail.it.tool.host;

import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.service.AiServices;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Gives up on async tools, and prints for how many milliseconds it waited at most. */
public final class AbandoningPlugIn implements Runnable {
  interface Assistant {
    CompletableFuture<String> ask(String prompt);
  }

  private final CompletableFuture<String> late = new CompletableFuture<>();

  @Override
  public void run() {
    long start = System.nanoTime();
    ask("outlasts").cancel(true);
    late.complete("done all the same");
    ask("never").cancel(true);
    ask("never").completeExceptionally(new TimeoutException());
    System.out.println(TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start));
  }

  private CompletableFuture<String> ask(String tool) {
    ToolExecutionRequest call = ToolExecutionRequest.builder().name(tool).arguments("{}").build();
    ChatModel model =
        new ChatModel() {
          @Override
          public CompletableFuture<ChatResponse> doChatAsync(ChatRequest request) {
            return CompletableFuture.completedFuture(
                ChatResponse.builder().aiMessage(AiMessage.from(call)).build());
          }
        };
    return AiServices.builder(Assistant.class)
        .chatModel(model)
        .tools(this)
        .executeToolsConcurrently(Runnable::run)
        .build()
        .ask(tool);
  }

  @Tool
  public CompletableFuture<String> outlasts() {
    return late;
  }

  @Tool
  public CompletableFuture<String> never() {
    return new CompletableFuture<>();
  }
}
