package dev.runtrail.provider;

import static dev.runtrail.provider.Wire.events;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runtrail.provider.Wire.Read;
import java.util.List;
import org.junit.jupiter.api.Test;

class GeminiInteractionsTest {
  private static final String USAGE =
      "'usage':{'total_input_tokens':9,'total_tool_use_tokens':1,'total_cached_tokens':4,"
          + "'total_output_tokens':2,'total_thought_tokens':30}";
  private static final String CALL = "{'type':'function_call','id':'a','name':'read'}";
  private static final String RESULT = "{'type':'function_result','name':'no'}";
  private static final Usage USED = new Usage("gemini", "gemini-3", 10L, 4L, 32L);

  static final Wire WHOLE = interaction("{'steps':[" + RESULT + "," + CALL + "]," + USAGE + "}");
  static final Wire STREAM = stream("step");

  @Test
  void bothRevisionsGiveTheSameStreamedOrNot() {
    Wire outputs = interaction("{'outputs':[" + CALL + "]," + USAGE + "}");

    assertThat(List.of(WHOLE.read(), outputs.read()))
        .containsOnly(new Read(USED, List.of("read"), false));
    assertThat(List.of(STREAM.read(), stream("delta").read()))
        .containsOnly(new Read(USED, List.of("read"), true));
  }

  @Test
  void otherInteractionsAreNoCalls() {
    assertThat(Wire.of("/crm/interactions", "{'agent':'ann','input':''}", "{}").read().usage())
        .isNull();
  }

  private static Wire stream(String holder) {
    return interaction(
        events(
            "{'interaction':{'id':'i'}}",
            "{'" + holder + "':" + CALL + "}",
            "{'delta':{'type':'text','text':'hi'}}",
            "{'interaction':{" + USAGE + "}}"));
  }

  private static Wire interaction(String response) {
    return Wire.of("/v1beta/interactions", "{'model':'gemini-3','input':'hi'}", response);
  }
}
