package dev.runtrail.provider;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ModelCallTest {
  private static final String CHAT = "/v1/chat/completions";
  private static final String ASK = "{\"messages\":[],\"model\":\"asked\"}";
  private static final String USAGE = "\"usage\":{\"prompt_tokens\":120,\"completion_tokens\":34}";
  private static final Usage USED = new Usage("openai", "asked", 120L, null, 34L);
  private static final Usage UNREPORTED = new Usage("openai", "asked", null, null, null);

  @Test
  void readsTheResponsesApiWholeOrStreamed() {
    String ask = "{\"input\":\"hi\",\"model\":\"asked\"}";
    String response =
        """
        {"usage":{"input_tokens":9,"input_tokens_details":{"cached_tokens":4},"output_tokens":2}}\
        """;
    String stream =
        """
        event: response.created
        data: {"response":{"usage":null}}

        event: response.completed
        data: {"response":%s}

        """
            .formatted(response);

    assertThat(List.of(usage("/v1/responses", ask, response), usage("/v1/responses", ask, stream)))
        .containsOnly(new Usage("openai", "asked", 9L, 4L, 2L));
  }

  @Test
  void embeddingsHaveNoOutputTokens() {
    String response = "{\"data\":[{\"embedding\":[0.1,-2e-3]}],\"usage\":{\"prompt_tokens\":8}}";

    assertThat(usage("/embeddings", "{\"input\":[],\"model\":\"asked\"}", response))
        .isEqualTo(new Usage("openai", "asked", 8L, null, null));
  }

  @Test
  void onlyAzureTakesTheModelOfTheResponse() {
    String stream = "data: {\"model\":\"served\"}\n\ndata: {\"model\":\"\"}\n\n";

    assertThat(usage("/openai/deployments/alias/chat/completions", ASK, stream).model())
        .isEqualTo("served");
    assertThat(usage(CHAT, ASK, stream).model()).isEqualTo("asked");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 5000})
  void theLastEventNeedsNoLineEnd(int padding) {
    String stream = "data: {\"model\":\"m\"}\n\ndata: {" + " ".repeat(padding) + USAGE + "}";

    assertThat(usage(CHAT, ASK, stream, 100)).isEqualTo(USED);
  }

  @ParameterizedTest
  @ValueSource(strings = {"\"a\":}", "\"a\": }", "\"a\":1,}", "\"a\":1, }"})
  void anObjectThatEndsTooSoonIsJudgedAlikeHoweverItIsSplit(String end) {
    String response = "{\"id\":\"" + "x".repeat(2000) + "\",\"usage\":{" + end + "," + USAGE + "}";
    assertThat(usage(CHAT, ASK, response, 1)).isEqualTo(usage(CHAT, ASK, response));
  }

  @Test
  void aPathAloneIsNoModelApi() {
    assertThat(usage("/survey/responses", "{\"model\":\"Corolla\"}", "{}")).isNull();
    assertThat(ModelCall.of("GET", CHAT)).isNull();
    assertThat(ModelCall.of("POST", "/v1/files")).isNull();
  }

  @Test
  void membersOfTheSameNameElsewhereAreNotTaken() {
    String ask = "{\"model\":\"asked\",\"messages\":[{\"model\":\"x\"}],\"a\":{\"model\":\"y\"}}";

    assertThat(usage(CHAT, ask, "{\"choices\":[{" + USAGE + "}]}")).isEqualTo(UNREPORTED);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-1",
        "0",
        "9007199254740992",
        "99999999999999999999",
        "1.5",
        "\"7\"",
        "null",
        "[7]"
      })
  void whatIsNoCountIsDroppedAlone(String count) {
    assertThat(usage(CHAT, ASK, "{" + USAGE.replace("120", count) + "}"))
        .isEqualTo(new Usage("openai", "asked", null, null, 34L));
  }

  @Property(seed = "1", tries = 300)
  void theModelIsFoundAfterAnyPromptHoweverItIsSplit(
      @ForAll("jsonText") String prompt, @ForAll @IntRange(min = 1, max = 400) int piece) {
    String ask = "{\"messages\":[{\"%s\":\"%s\"}],\"model\":\"asked\"}".formatted("é", prompt);

    assertThat(usage(CHAT, ask, "{\"id\":\"" + prompt + "\"," + USAGE + "}", piece))
        .isEqualTo(USED);
  }

  @Property(seed = "2", tries = 300)
  void aLongModelIsClippedToItsStart(
      @ForAll("text") String model, @ForAll @IntRange(min = 1, max = 400) int piece) {
    String quoted = new String(JsonStringEncoder.getInstance().quoteAsString("m" + model));

    String found = usage(CHAT, "{\"messages\":[],\"model\":\"" + quoted + "\"}", "", piece).model();

    assertThat("m" + model).startsWith(found);
    assertThat(found.length()).isBetween(Math.min(40, model.length() + 1), Scalar.LONGEST + 1);
  }

  @Property(seed = "3", tries = 300)
  void aBadEventDoesNotSpoilTheNext(
      @ForAll("junk") String junk,
      @ForAll("lineEnd") String lineEnd,
      @ForAll @IntRange(min = 1, max = 100) int piece) {
    String stream =
        "\uFEFF: hello\n\ndata: {"
            + junk
            + "\n\nid: 1\ndata:{\ndata: "
            + USAGE
            + "}\n\ndata: [DONE]\n\n";

    assertThat(usage(CHAT, ASK, stream.replace("\n", lineEnd), piece)).isEqualTo(USED);
  }

  @Property(seed = "6", tries = 100)
  void skippingEventsLosesNothing(@ForAll @IntRange(min = 1, max = 1000) int piece) {
    String word = "data: {\"model\":\"served\",\"usage\":null}\n\n";
    String stream =
        "data: {\"model\":\"\"}\n\n" + word.repeat(9) + "data: {" + USAGE + "}\n\n" + word;

    assertThat(usage("/openai/v1/chat/completions", ASK, stream, piece))
        .isEqualTo(new Usage("openai", "served", 120L, null, 34L));
  }

  @Property(seed = "4", tries = 100)
  void aCutBodyNeverGivesAWrongCount(@ForAll @IntRange(max = 53) int length) {
    Usage usage = usage(CHAT, ASK, ("{" + USAGE + "}").substring(0, length));

    assertThat(usage.inputTokens()).isIn(null, 120L);
    assertThat(usage.outputTokens()).isIn(null, 34L);
  }

  @Property(seed = "5", tries = 300)
  void anyBytesCostOnlyFields(@ForAll byte[] bytes) {
    for (String start : List.of("", "{\"a\":", "{\"a\":\"", "data: {\"")) {
      ModelCall call = ModelCall.of("POST", CHAT);
      feed(call.requestSink(), ASK.getBytes(UTF_8), 7);
      ByteSink response = call.responseSink(name -> null);
      feed(response, start.getBytes(UTF_8), 7);
      feed(response, bytes, 7);

      assertThat(call.usage()).isEqualTo(UNREPORTED);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"1", "[", "0."})
  void anEndlessNumberOrNestingEndsTheScan(String filler) {
    String response =
        "{\"a\":" + filler + filler.substring(0, 1).repeat(1 << 20) + "," + USAGE + "}";

    assertThat(usage(CHAT, ASK, response)).isEqualTo(UNREPORTED);
  }

  @Provide
  Arbitrary<String> text() {
    return joined(Arbitraries.of("a", "\"", "\\", "\n", "\u0001", "é", "語", "😀", "}"), 400);
  }

  @Provide
  Arbitrary<String> jsonText() {
    return joined(Arbitraries.of("u", "\\\"", "\\\\", "\\u0022", "\\ud83d\\ude00", "語", "😀"), 400);
  }

  @Provide
  Arbitrary<String> junk() {
    return joined(
        Arbitraries.of("{", "}", "[", "\"", "\"a\":", "\\", ",", "1", "-", "tru", " "), 8);
  }

  @Provide
  Arbitrary<String> lineEnd() {
    return Arbitraries.of("\n", "\r\n", "\r");
  }

  private static Arbitrary<String> joined(Arbitrary<String> parts, int most) {
    return parts.list().ofMaxSize(most).map(list -> String.join("", list));
  }

  private static Usage usage(String path, String request, String response) {
    return usage(path, request, response, 8192);
  }

  private static Usage usage(String path, String request, String response, int piece) {
    ModelCall call = ModelCall.of("POST", path);
    feed(call.requestSink(), request.getBytes(UTF_8), piece);
    feed(call.responseSink(name -> null), response.getBytes(UTF_8), piece);
    return call.usage();
  }

  private static void feed(ByteSink sink, byte[] bytes, int piece) {
    for (int from = 0; from < bytes.length; from += piece) {
      sink.accept(bytes, from, Math.min(bytes.length, from + piece));
    }
  }
}
