package dev.runtrail.it.models.host;

import static dev.runtrail.it.models.host.Asking.KEY;
import static dev.runtrail.it.models.host.Asking.MODEL;
import static dev.runtrail.it.models.host.Asking.PROMPT;

import com.anthropic.client.AnthropicClient;
import com.anthropic.client.okhttp.AnthropicOkHttpClient;
import com.anthropic.helpers.MessageAccumulator;
import com.anthropic.models.messages.Message;
import com.anthropic.models.messages.MessageCountTokensParams;
import com.anthropic.models.messages.MessageCreateParams;
import com.anthropic.models.messages.Usage;

public final class AnthropicHost {
  private AnthropicHost() {}

  public static void main(String[] arguments) {
    AnthropicClient client =
        AnthropicOkHttpClient.builder().baseUrl(arguments[0]).apiKey(KEY).build();
    MessageCreateParams ask =
        MessageCreateParams.builder().model(MODEL).maxTokens(100).addUserMessage(PROMPT).build();
    print(client.messages().create(ask));
    MessageAccumulator events = MessageAccumulator.create();
    try (var stream = client.messages().createStreaming(ask)) {
      stream.stream().forEach(events::accumulate);
    }
    print(events.message());
    client
        .messages()
        .countTokens(
            MessageCountTokensParams.builder().model(MODEL).addUserMessage(PROMPT).build());
    client.close();
  }

  private static void print(Message message) {
    Usage usage = message.usage();
    Asking.print(
        usage.inputTokens()
            + usage.cacheReadInputTokens().orElseThrow()
            + usage.cacheCreationInputTokens().orElseThrow(),
        usage.outputTokens(),
        message.content().stream().map(block -> block.asToolUse().name()));
  }
}
