package dev.runtrail.provider;

import static dev.runtrail.provider.Wire.events;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runtrail.provider.Wire.Read;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;

class BedrockTest {
  private static final String ARN = "arn:aws:bedrock:us-east-1:1:inference-profile/us.claude-v1:0";
  private static final String USAGE =
      "'usage':{'inputTokens':3,'cacheReadInputTokens':40,'cacheWriteInputTokens':500,"
          + "'outputTokens':7}";
  private static final String METRICS =
      "{'amazon-bedrock-invocationMetrics':{'inputTokenCount':3,'outputTokenCount':7,"
          + "'cacheReadInputTokenCount':40,'cacheWriteInputTokenCount':500}}";
  private static final String START = "{'start':{'toolUse':{'name':'read','toolUseId':'a'}}}";
  private static final String CONVERSED =
      "{'output':{'message':{'content':[{'text':''},{'toolUse':{'input':{'name':'no'},"
          + "'name':'read'}}]}},"
          + USAGE
          + "}";
  private static final Map<String, String> HEADERS =
      Map.of(
          "x-amzn-bedrock-input-token-count", "3",
          "x-amzn-bedrock-cache-read-input-token-count", "40",
          "x-amzn-bedrock-cache-write-input-token-count", "500",
          "x-amzn-bedrock-output-token-count", "7");
  private static final Usage USED = new Usage("bedrock", ARN, 543L, 40L, 7L);
  private static final List<String> READ = List.of("read");

  static final Wire CONVERSE = call("converse", Map.of(), Wire.bytes(CONVERSED));
  static final Wire CONVERSE_STREAM =
      stream(
          "converse-stream",
          Stream.of("", START, "{'delta':{'toolUse':{'input':'{}'}}}", "{" + USAGE + "}"));
  static final Wire INVOKE = call("invoke", HEADERS, Wire.bytes(CONVERSED));
  static final Wire INVOKE_STREAM =
      chunks(
          Stream.of(
              "{'contentBlockStart':" + START + "}",
              "{'text':'" + "???>>>".repeat(900) + "'," + METRICS.substring(1)));

  @Test
  void inputIncludesTheCacheInEveryForm() {
    assertThat(INVOKE.read()).isEqualTo(new Read(USED, READ, false));
    assertThat(Stream.of(CONVERSE, CONVERSE_STREAM, INVOKE_STREAM).map(Wire::read))
        .containsOnly(new Read(USED, READ, true));
  }

  @Test
  void anInvokedModelSpeaksItsMakersFormat() {
    List<String> tools = List.of("read", "web_search", "read");
    Map<String, String> withoutCache = Map.of("x-amzn-bedrock-input-token-count", "3");
    Wire openAi = call("invoke", HEADERS, OpenAiTest.CHAT.response());

    assertThat(call("invoke", withoutCache, Wire.bytes(AnthropicTest.BODY)).read())
        .isEqualTo(new Read(USED, tools, false));
    assertThat(chunks(AnthropicTest.EVENTS.stream()).read())
        .isEqualTo(new Read(USED, tools, false));
    assertThat(openAi.read()).isEqualTo(new Read(USED, List.of("read", "shell", "read"), false));
  }

  @Test
  void aPayloadThatIsNoJsonOrNoBase64CostsOnlyItself() {
    Stream<String> payloads =
        Stream.of("{'bytes':'e*0='}", "{'bytes':'eyJh", "{'a", chunk(METRICS));

    assertThat(stream("invoke-with-response-stream", payloads).read().usage()).isEqualTo(USED);
    assertThat(stream("converse-stream", Stream.of("{'a", "{" + USAGE + "}")).read().usage())
        .isEqualTo(USED);
  }

  @Test
  void nothingIsReadAfterALengthThatItsChecksumBelies() {
    byte[] bytes = stream("converse-stream", Stream.of(START, "{" + USAGE + "}")).response();
    bytes[frame(START).length + 11]++;

    assertThat(CONVERSE_STREAM.answeredBy(bytes).read())
        .isEqualTo(new Read(new Usage("bedrock", ARN, null, null, null), READ, false));
  }

  @Test
  void aPathIsNotLoggedUnlessTheBodiesAreBedrocks() {
    assertThat(Wire.of("/model/private/invoke", "{'x':1}", "{}").read().usage()).isNull();
    assertThat(Wire.of("/model/private/invoke", "{'message':''}", "{}").read().usage()).isNull();
    assertThat(Wire.of("/model/meta.llama/invoke", "{'prompt':''}", "{}").read().usage().model())
        .isEqualTo("meta.llama");
    assertThat(ModelCall.of("POST", "/api/model/users/ann.lee/7/invoke")).isNull();
    assertThat(ModelCall.of("POST", "/model/invoke")).isNull();
    assertThat(ModelCall.of("POST", "/model/claude/count-tokens")).isNull();
  }

  private static Wire call(String action, Map<String, String> headers, byte[] response) {
    return new Wire("/model/" + ARN + "/" + action, "{'messages':[]}", headers, response);
  }

  private static Wire chunks(Stream<String> events) {
    return stream("invoke-with-response-stream", events.map(BedrockTest::chunk));
  }

  private static String chunk(String event) {
    String base64 = Base64.getEncoder().encodeToString(Wire.bytes(event));
    return "{'p':'bytes','bytes': '" + base64.replace("/", "\\/") + "'}";
  }

  private static Wire stream(String action, Stream<String> payloads) {
    ByteArrayOutputStream frames = new ByteArrayOutputStream();
    payloads.map(BedrockTest::frame).forEach(frames::writeBytes);
    return call(action, Map.of(), frames.toByteArray());
  }

  /** Its headers look like JSON, and its last checksum, which is not read, is 0. */
  private static byte[] frame(String payload) {
    byte[] headers = Wire.bytes(payload.isEmpty() ? "" : "{'start':{'toolUse':{'name':'no'}}}");
    ByteBuffer frame = ByteBuffer.allocate(16 + headers.length + payload.length());
    frame.putInt(frame.capacity()).putInt(headers.length);
    CRC32 checksum = new CRC32();
    checksum.update(frame.array(), 0, frame.position());
    return frame.putInt((int) checksum.getValue()).put(headers).put(Wire.bytes(payload)).array();
  }
}
