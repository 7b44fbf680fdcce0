package dev.runtrail.provider;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** A long stream is cheap only as long as its words are not parsed, whatever they say. */
class InterestTest {
  private static final String WORDS = "'\\'name\\': \\'input_tokens\\', \\'functionCall\\''";

  @Test
  void aPieceOfTheAnswerIsNotParsed() {
    String chat =
        "{'model':'m','choices':[{'delta':{'content':%s,'tool_calls':null}}],'usage':null}";
    String message = "{'type':'content_block_delta','delta':{'type':'text_delta','text':%s}}";
    String gemini = "{'candidates':[{'content':{'parts':[{'text':%s}]}}],'usageMetadata':{";

    assertThat(
            new Interest[] {
              interest(new OpenAiChat(), chat),
              interest(new OpenAiResponses(), "{'type':'response.output_text.delta','delta':%s}"),
              interest(new Anthropic(), message),
              interest(new Gemini(), gemini + "'trafficType':'ON_DEMAND'}}"),
              interest(new GeminiInteractions(), "{'delta':{'type':'text','text':%s}}"),
              interest(new BedrockConverse(), "{'contentBlockIndex':0,'delta':{'text':%s}}"),
              interest(new BedrockInvoke(), message),
              interest(new BedrockInvoke(), chat),
              interest(new Ollama(), "{'message':{'content':%s},'done':false}")
            })
        .containsOnly(Interest.NONE);
    assertThat(interest(new Gemini(), gemini + "'promptTokenCount':1}}"))
        .isEqualTo(Interest.IF_LATEST);
  }

  private static Interest interest(ModelApi api, String event) {
    Found response = new Found();
    response.put("/model", "m");
    return api.interest(response, event.formatted(WORDS).replace('\'', '"'));
  }
}
