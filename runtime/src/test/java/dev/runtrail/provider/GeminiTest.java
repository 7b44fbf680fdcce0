package dev.runtrail.provider;

import static dev.runtrail.provider.Wire.events;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runtrail.provider.Wire.Read;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class GeminiTest {
  private static final String VERTEX = "/v1/projects/p/locations/l/";
  private static final String LAST =
      """
      {'candidates':[{'content':{'parts':[%s]},'finishReason':'STOP'}],'modelVersion':'served',\
      'usageMetadata':{'promptTokenCount':100,'cachedContentTokenCount':60,\
      'toolUsePromptTokenCount':5,'candidatesTokenCount':7,'thoughtsTokenCount':30}}\
      """;
  private static final String READ = "{'functionCall':{'args':{'name':'}\\''},'name':'read'}}";
  private static final String[] CHUNKS = {
    chunk("{'text':'{[\\\\'}", 1),
    chunk(READ, 2),
    chunk("{'functionCall':{'name':'read','willContinue':true}}", 3),
    chunk("{'functionCall':{'partialArgs':[]}}", 4),
    chunk("{'text':'more'}", 5),
    LAST.formatted("")
  };

  static final Wire WHOLE = generate(LAST.formatted(READ + "," + READ));
  static final Wire STREAM = generate(events(CHUNKS).replace("\n", "\r\n"));
  static final Wire ARRAY = generate("[" + String.join(",", CHUNKS) + "]");
  static final Wire UNINDENTED_ARRAY =
      generate("[" + String.join("\n,\r\n", CHUNKS).replaceAll("([\\[:,])\\{'", "$1\n{'") + "\n]");
  static final Wire EMBEDDINGS =
      Wire.of(
          VERTEX + "publishers/google/models/text-embedding-005:predict",
          "{'instances':[]}",
          """
          {'predictions':[{'embeddings':{'statistics':{'token_count':4},'values':[0.5]}},
          {'embeddings':{'statistics':{}}},{'embeddings':{'statistics':{'token_count':6}}}]}
          """);

  @Test
  void thoughtsAreOutputAndToolResultsAreInputInEveryFraming() {
    assertThat(Stream.of(WHOLE, STREAM, ARRAY, UNINDENTED_ARRAY).map(Wire::read))
        .containsOnly(
            new Read(new Usage("gemini", "flash", 105L, 60L, 37L), List.of("read", "read"), true));
  }

  @Test
  void aCutStreamHasTheCountsOfItsLastWholeEvent() {
    String words = events(chunk("", 1), chunk("", 2), chunk("", 3), "{'usageMetadata':{}}");

    for (String tail : List.of("", "data: {'usageMetadata':{'candidatesTokenCount':4")) {
      assertThat(generate(words + tail).read())
          .isEqualTo(new Read(new Usage("gemini", "flash", 100L, null, 3L), List.of(), false));
    }
  }

  @Test
  void embeddingsCountWhatTheServerReports() {
    Wire batch = Wire.of("/v1beta/models/e:batchEmbedContents", "{'requests':[]}", "{}");

    assertThat(EMBEDDINGS.read().usage())
        .isEqualTo(new Usage("gemini", "text-embedding-005", 10L, null, null));
    assertThat(batch.read().usage()).isEqualTo(new Usage("gemini", "e", null, null, null));
  }

  @Test
  void anEndpointsModelIsTheResponses() {
    Wire tuned = Wire.of(VERTEX + "endpoints/12:generateContent", "{}", LAST.formatted(""));

    assertThat(tuned.read().usage().model()).isEqualTo("served");
  }

  @Test
  void countingTokensIsNoCall() {
    assertThat(ModelCall.of("POST", "/v1beta/models/flash:countTokens")).isNull();
    assertThat(ModelCall.of("POST", VERTEX + "endpoints/12:predict")).isNull();
  }

  private static String chunk(String part, int output) {
    return ("{'candidates':[{'content':{'parts':[%s]}}],"
            + "'usageMetadata':{'promptTokenCount':100,'candidatesTokenCount':%d}}")
        .formatted(part, output);
  }

  private static Wire generate(String response) {
    return Wire.of("/v1beta/models/flash:streamGenerateContent", "{'contents':[]}", response);
  }
}
