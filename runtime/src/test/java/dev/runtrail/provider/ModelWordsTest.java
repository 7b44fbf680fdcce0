package dev.runtrail.provider;

import static dev.runtrail.provider.Wire.events;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runtrail.provider.Wire.Read;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A model chooses its tools' arguments, and they may spell whatever marks an event as dull. */
class ModelWordsTest {
  private static final String COUNTS = "'usage':{'input_tokens':5,'output_tokens':7}";

  private record Shape(String path, String body) {}

  private static final List<Shape> SHAPES =
      List.of(
          new Shape(
              "/v1/messages",
              "{'content':[{'type':'tool_use','input':%s,'name':'ls'}]," + COUNTS + "}"),
          new Shape(
              "/v1/responses",
              "{'output':[{'type':'function_call','action':%s,'name':'ls'}]," + COUNTS + "}"),
          new Shape(
              "/model/a.b/converse",
              "{'output':{'message':{'content':[{'toolUse':{'input':%s,'name':'ls'}}]}},"
                  + "'usage':{'inputTokens':5,'outputTokens':7}}"),
          new Shape(
              "/api/chat",
              "{'message':{'tool_calls':[{'function':{'arguments':%s,'name':'ls'}}]},"
                  + "'prompt_eval_count':5,'eval_count':7}"),
          new Shape(
              "/models/m:generateContent",
              "{'candidates':[{'content':{'parts':[{'functionCall':{'args':%s,'name':'ls'}}]}}],"
                  + "'usageMetadata':{'promptTokenCount':5,'candidatesTokenCount':7}}"));

  static List<String> arguments() {
    return List.of(
        "{'delta':3}",
        "{'type':'content_block_delta'}",
        "{'done':false}",
        "{'usage':{'input_tokens':1},'promptTokenCount':1}",
        "{'\\ud800':'\\udc00 ]} \\' \\\\'}",
        "{'n':" + "9".repeat(20_000) + "}",
        "{'n':" + "[".repeat(2000) + "]".repeat(2000) + "}");
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("arguments")
  void argumentsHideNothingAloneOrInAStream(String arguments) {
    for (Shape shape : SHAPES) {
      String body = shape.body.formatted(arguments);
      for (String response : List.of(body, events("{}", body, "{'text':'wordCount'}"))) {
        Read read = Wire.of(shape.path, "{'model':'m','messages':[]}", response).read();

        assertThat(read.toolCalls()).as(response).containsExactly("ls");
        assertThat(read.usage().inputTokens()).as(response).isEqualTo(5);
        assertThat(read.usage().outputTokens()).as(response).isEqualTo(7);
      }
    }
  }

  @Test
  void aWordDoesNotDisplaceTheLatestCounts() {
    String stream =
        events("{}", "{'usageMetadata':{'promptTokenCount':5}}", "{'text':'promptTokenCount'}");

    assertThat(
            Wire.of("/models/m:streamGenerateContent", "{'contents':[]}", stream)
                .read()
                .usage()
                .inputTokens())
        .isEqualTo(5);
  }

  @Test
  void aLoneBodyIsParsedHoweverItIsSpelled() {
    Wire wire = Wire.of("/v1/messages", "{}", "{'usage':{'input_token\\u0073':5}}");

    assertThat(wire.read().usage().inputTokens()).isEqualTo(5);
  }
}
