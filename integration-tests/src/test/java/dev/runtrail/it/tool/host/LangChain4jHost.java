package dev.runtrail.it.tool.host;

import static dev.runtrail.it.tool.host.Stage.show;
import static dev.runtrail.it.tool.host.Stage.showBriefly;

import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.model.openai.OpenAiChatModel;
import dev.langchain4j.model.openai.OpenAiStreamingChatModel;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.TokenStream;
import dev.langchain4j.service.tool.DefaultToolExecutor;
import dev.langchain4j.service.tool.ToolExecutor;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

public final class LangChain4jHost {
  interface Assistant {
    String ask(String prompt);

    TokenStream stream(String prompt);

    CompletableFuture<String> askLater(String prompt);
  }

  private final String origin;

  private LangChain4jHost(String origin) {
    this.origin = origin;
  }

  public static void main(String[] args) throws Exception {
    LangChain4jHost host = new LangChain4jHost(args[0]);
    Assistant assistant = host.service().build();
    show(() -> assistant.ask("works; fails; delegates; wrapped; batch"));
    show(() -> assistant.ask("unknown"));
    show(() -> host.service().executeToolsConcurrently().build().ask("meets meets"));

    CompletableFuture<Object> streamed = new CompletableFuture<>();
    assistant.stream("works; fails")
        .onPartialResponse(text -> {})
        .onCompleteResponse(response -> streamed.complete(response.aiMessage().text()))
        .onError(streamed::completeExceptionally)
        .start();
    show(streamed::get);

    show(() -> assistant.askLater("later; works").get());
    // The next call is made at once, by the thread that ends this one.
    CompletableFuture<String> failed = assistant.askLater("failsLater");
    ToolExecutor direct = host.executor("works");
    show(failed.handle((answer, failure) -> direct.execute(request("direct"), "memory"))::get);
    showBriefly(failed::get);
    Stage.exitOnceHanging(() -> assistant.ask("hangs"));
  }

  private AiServices<Assistant> service() {
    ToolExecutor onAnotherThread =
        (request, memory) ->
            CompletableFuture.supplyAsync(
                    () -> executor("works").execute(request.toBuilder().build(), memory))
                .join();
    ToolExecutor batch =
        (request, memory) ->
            executor("works").execute(request("works"), memory)
                + executor("fails").execute(request("fails"), memory);
    String url = origin + "/v1";
    return AiServices.builder(Assistant.class)
        .chatModel(
            OpenAiChatModel.builder().baseUrl(url).apiKey(Stage.API_KEY).modelName("m").build())
        .streamingChatModel(
            OpenAiStreamingChatModel.builder()
                .baseUrl(url)
                .apiKey(Stage.API_KEY)
                .modelName("m")
                .build())
        .tools(this)
        .tools(
            Map.of(
                ToolSpecification.builder().name("wrapped").build(),
                onAnotherThread,
                ToolSpecification.builder().name("batch").build(),
                batch));
  }

  private ToolExecutor executor(String method) {
    return new DefaultToolExecutor(this, request(method));
  }

  private static ToolExecutionRequest request(String tool) {
    return ToolExecutionRequest.builder().name(tool).arguments(Stage.ARGUMENTS).build();
  }

  @Tool
  public String works() {
    return Stage.work();
  }

  @Tool
  public String fails() {
    return Stage.fail();
  }

  @Tool
  public String delegates() {
    return service().build().ask("works");
  }

  @Tool
  public String meets() throws Exception {
    return Stage.meet();
  }

  @Tool
  public CompletableFuture<String> later() {
    return new CompletableFuture<String>().completeOnTimeout("late", 100, TimeUnit.MILLISECONDS);
  }

  @Tool
  public CompletableFuture<String> failsLater() {
    return later().thenApply(unused -> Stage.fail());
  }

  @Tool
  public String hangs() throws InterruptedException {
    return Stage.hang();
  }
}
