package dev.runtrail.it.models.host;

import static dev.runtrail.it.models.host.Asking.KEY;
import static dev.runtrail.it.models.host.Asking.PROFILE;
import static dev.runtrail.it.models.host.Asking.PROMPT;

import java.net.URI;
import java.util.stream.Stream;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.client.builder.AwsClientBuilder;
import software.amazon.awssdk.awscore.defaultsmode.DefaultsMode;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.http.SdkHttpResponse;
import software.amazon.awssdk.http.apache5.Apache5HttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.bedrockruntime.BedrockRuntimeClient;
import software.amazon.awssdk.services.bedrockruntime.model.ContentBlock;
import software.amazon.awssdk.services.bedrockruntime.model.ConverseResponse;
import software.amazon.awssdk.services.bedrockruntime.model.Message;
import software.amazon.awssdk.services.bedrockruntime.model.TokenUsage;

public final class BedrockHost {
  private BedrockHost() {}

  static final Message MESSAGE =
      Message.builder().role("user").content(ContentBlock.fromText(PROMPT)).build();
  static final SdkBytes BODY = SdkBytes.fromUtf8String("{\"prompt\":\"" + PROMPT + "\"}");

  public static void main(String[] arguments) {
    try (BedrockRuntimeClient client =
        atLoopback(BedrockRuntimeClient.builder(), arguments[0])
            .httpClientBuilder(Apache5HttpClient.builder())
            .build()) {
      ConverseResponse answer = client.converse(ask -> ask.modelId(PROFILE).messages(MESSAGE));
      print(
          answer.usage(),
          answer.output().message().content().stream().map(block -> block.toolUse().name()));

      SdkHttpResponse head =
          client.invokeModel(ask -> ask.modelId(PROFILE).body(BODY)).sdkHttpResponse();
      Asking.print(
          count(head, "input") + count(head, "cache-read-input") + count(head, "cache-write-input"),
          count(head, "output"),
          Stream.of());

      client.countTokens(
          ask -> ask.modelId(PROFILE).input(input -> input.converse(it -> it.messages(MESSAGE))));
    }
  }

  /** With nothing left for the SDK to look up. */
  static <B extends AwsClientBuilder<B, ?>> B atLoopback(B builder, String origin) {
    return builder
        .endpointOverride(URI.create(origin))
        .region(Region.US_EAST_1)
        .defaultsMode(DefaultsMode.STANDARD)
        .credentialsProvider(
            StaticCredentialsProvider.create(AwsBasicCredentials.create(KEY, KEY + "-secret")));
  }

  static void print(TokenUsage usage, Stream<String> tools) {
    Asking.print(
        usage.inputTokens() + usage.cacheReadInputTokens() + usage.cacheWriteInputTokens(),
        usage.outputTokens(),
        tools);
  }

  private static long count(SdkHttpResponse head, String kind) {
    return Long.parseLong(
        head.firstMatchingHeader("x-amzn-bedrock-" + kind + "-token-count").orElseThrow());
  }
}
