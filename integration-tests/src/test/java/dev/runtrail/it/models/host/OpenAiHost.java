package dev.runtrail.it.models.host;

import static dev.runtrail.it.models.host.Asking.EMBEDDER;
import static dev.runtrail.it.models.host.Asking.KEY;
import static dev.runtrail.it.models.host.Asking.MODEL;
import static dev.runtrail.it.models.host.Asking.PROMPT;

import com.openai.azure.AzureUrlPathMode;
import com.openai.azure.credential.AzureApiKeyCredential;
import com.openai.client.OpenAIClient;
import com.openai.client.okhttp.OpenAIOkHttpClient;
import com.openai.helpers.ChatCompletionAccumulator;
import com.openai.models.chat.completions.ChatCompletion;
import com.openai.models.chat.completions.ChatCompletionCreateParams;
import com.openai.models.completions.CompletionUsage;
import com.openai.models.embeddings.EmbeddingCreateParams;
import com.openai.models.responses.Response;
import com.openai.models.responses.ResponseCreateParams;
import com.openai.models.responses.ResponseUsage;
import com.openai.models.responses.inputtokens.InputTokenCountParams;

public final class OpenAiHost {
  private OpenAiHost() {}

  public static void main(String[] arguments) {
    OpenAIClient client =
        OpenAIOkHttpClient.builder().baseUrl(arguments[0] + "/v1").apiKey(KEY).build();
    ChatCompletionCreateParams chat =
        ChatCompletionCreateParams.builder().model(MODEL).addUserMessage(PROMPT).build();
    print(client.chat().completions().create(chat));
    ChatCompletionAccumulator chunks = ChatCompletionAccumulator.create();
    try (var stream = client.chat().completions().createStreaming(chat)) {
      stream.stream().forEach(chunks::accumulate);
    }
    print(chunks.chatCompletion());

    ResponseCreateParams ask = ResponseCreateParams.builder().model(MODEL).input(PROMPT).build();
    print(client.responses().create(ask));
    try (var stream = client.responses().createStreaming(ask)) {
      stream.stream().forEach(event -> event.completed().ifPresent(last -> print(last.response())));
    }
    client
        .responses()
        .inputTokens()
        .count(InputTokenCountParams.builder().model(MODEL).input(PROMPT).build());
    client
        .embeddings()
        .create(EmbeddingCreateParams.builder().model(EMBEDDER).input(PROMPT).build());
    client.close();

    OpenAIClient azure =
        OpenAIOkHttpClient.builder()
            .baseUrl(arguments[0])
            .azureUrlPathMode(AzureUrlPathMode.LEGACY)
            .credential(AzureApiKeyCredential.create(KEY))
            .build();
    print(azure.chat().completions().create(chat.toBuilder().model("alias").build()));
    azure.close();
  }

  private static void print(ChatCompletion completion) {
    CompletionUsage usage = completion.usage().orElseThrow();
    Asking.print(
        usage.promptTokens(),
        usage.completionTokens(),
        completion.choices().get(0).message().toolCalls().orElseThrow().stream()
            .map(call -> call.asFunction().function().name()));
  }

  private static void print(Response response) {
    ResponseUsage usage = response.usage().orElseThrow();
    Asking.print(
        usage.inputTokens(),
        usage.outputTokens(),
        response.output().stream().map(item -> item.asFunctionCall().name()));
  }
}
