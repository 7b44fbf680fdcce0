package dev.runtrail.it.models.host;

import static dev.runtrail.it.models.host.Asking.PROFILE;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import software.amazon.awssdk.services.bedrockruntime.BedrockRuntimeAsyncClient;
import software.amazon.awssdk.services.bedrockruntime.model.ConverseStreamResponseHandler;
import software.amazon.awssdk.services.bedrockruntime.model.InvokeModelWithResponseStreamResponseHandler;

public final class BedrockAsyncHost {
  private BedrockAsyncHost() {}

  public static void main(String[] arguments) {
    try (BedrockRuntimeAsyncClient client =
        BedrockHost.atLoopback(BedrockRuntimeAsyncClient.builder(), arguments[0]).build()) {
      converse(client);
      invoke(client);
    }
  }

  private static void converse(BedrockRuntimeAsyncClient client) {
    List<String> tools = new ArrayList<>();
    var visitor =
        ConverseStreamResponseHandler.Visitor.builder()
            .onContentBlockStart(event -> tools.add(event.start().toolUse().name()))
            .onMetadata(event -> BedrockHost.print(event.usage(), tools.stream()))
            .build();
    client
        .converseStream(
            ask -> ask.modelId(PROFILE).messages(BedrockHost.MESSAGE),
            ConverseStreamResponseHandler.builder().subscriber(visitor).build())
        .join();
  }

  /** The SDK only decodes the chunks, which are in Anthropic's format. */
  private static void invoke(BedrockRuntimeAsyncClient client) {
    StringBuilder events = new StringBuilder();
    var visitor =
        InvokeModelWithResponseStreamResponseHandler.Visitor.builder()
            .onChunk(chunk -> events.append(chunk.bytes().asUtf8String()))
            .build();
    client
        .invokeModelWithResponseStream(
            ask -> ask.modelId(PROFILE).body(BedrockHost.BODY),
            InvokeModelWithResponseStreamResponseHandler.builder().subscriber(visitor).build())
        .join();
    Asking.print(
        all(events, "input_tokens\":(\\d+)").mapToLong(Long::parseLong).sum(),
        all(events, "output_tokens\":(\\d+)").mapToLong(Long::parseLong).max().orElseThrow(),
        all(events, "\"name\":\"(\\w+)"));
  }

  private static Stream<String> all(CharSequence text, String regex) {
    return Pattern.compile(regex).matcher(text).results().map(match -> match.group(1));
  }
}
