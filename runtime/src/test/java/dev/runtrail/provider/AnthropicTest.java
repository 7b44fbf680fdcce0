package dev.runtrail.provider;

import static dev.runtrail.provider.Wire.events;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runtrail.provider.Wire.Read;
import java.util.List;
import org.junit.jupiter.api.Test;

class AnthropicTest {
  private static final String USAGE =
      "'usage':{'input_tokens':3,'cache_read_input_tokens':40,'cache_creation_input_tokens':500,"
          + "'output_tokens':%d}";
  private static final List<String> TOOLS = List.of("read", "web_search", "read");
  private static final Usage USED = new Usage("anthropic", "claude", 543L, 40L, 7L);
  private static final String VERTEX = "/v1/projects/p/locations/l/publishers/anthropic/models/";

  static final String BODY =
      """
      {'type':'message','content':[{'type':'text','text':'\\'tool_use\\''},
      {'type':'tool_use','name':'read','input':{'name':'no','type':'tool_use'}},
      {'name':'web_search','type':'server_tool_use'},
      {'type':'web_search_tool_result','name':'no'},
      {'type':'tool_use','name':'read'}],%s}
      """
          .formatted(USAGE.formatted(7));
  static final List<String> EVENTS =
      List.of(
          "{'type':'message_start','message':{'content':[]," + USAGE.formatted(1) + "}}",
          "{'type':'content_block_start','content_block':{'type':'tool_use','name':'read'}}",
          "{'type':'content_block_delta','delta':{'partial_json':'{}'}}",
          "{'type':'content_block_start','content_block':{'type':'text','text':''}}",
          "{'content_block':{'type':'server_tool_use','name':'web_search'}}",
          "{'content_block':{'type':'tool_use','name':'read'}}",
          "{'type':'message_delta','usage':{'output_tokens':5}}",
          "{'type':'message_delta','usage':{'input_tokens':null,'output_tokens':7}}",
          "{'type':'message_stop'}");
  static final Wire WHOLE = messages(BODY);
  static final Wire STREAM = messages(events(EVENTS.toArray(String[]::new)));

  @Test
  void inputIncludesTheCacheAndRunningTotalsAreNotAdded() {
    assertThat(WHOLE.read()).isEqualTo(new Read(USED, TOOLS, false));
    assertThat(STREAM.read()).isEqualTo(new Read(USED, TOOLS, true));
  }

  @Test
  void compactionsAreAddedOnceHoweverOftenAStreamListsThem() {
    String totals =
        "{'usage':{'input_tokens':3,'output_tokens':7,'iterations':["
            + "{'type':'compaction','input_tokens':1000,'output_tokens':50},"
            + "{'input_tokens':2000,'cache_read_input_tokens':10,'type':'compaction'},"
            + "{'type':'message','input_tokens':3,'output_tokens':7}]}}";

    assertThat(messages(events(totals, totals)).read().usage())
        .isEqualTo(new Usage("anthropic", "claude", 3013L, 10L, 57L));
  }

  @Test
  void anAdvisorsTokensAreAddedAndSoAreStepsThatTheTotalsLeaveOut() {
    for (int reported : List.of(400, 1400)) {
      String body =
          "{'usage':{'input_tokens':%d,'output_tokens':30,'iterations':["
              + "{'type':'message','input_tokens':400,'output_tokens':10},"
              + "{'type':'advisor_message','input_tokens':800,'output_tokens':1600},"
              + "{'type':'message','input_tokens':1000,'output_tokens':20}]}}";

      assertThat(messages(body.formatted(reported)).read().usage())
          .isEqualTo(new Usage("anthropic", "claude", 2200L, null, 1630L));
    }
  }

  @Test
  void vertexNamesTheModelInThePath() {
    for (String action : List.of(":rawPredict", ":streamRawPredict")) {
      assertThat(Wire.of(VERTEX + "claude@2025" + action, "{'messages':[]}", BODY).read().usage())
          .isEqualTo(new Usage("anthropic", "claude@2025", 543L, 40L, 7L));
    }
  }

  @Test
  void countingTokensAndOtherMessagesAreNoCalls() {
    assertThat(ModelCall.of("POST", "/v1/messages/count_tokens")).isNull();
    assertThat(ModelCall.of("POST", VERTEX + "count-tokens:rawPredict")).isNull();
    assertThat(Wire.of("/v1/messages", "{'messages':[{'to':'1'}]}", "{}").read().usage()).isNull();
  }

  private static Wire messages(String response) {
    return Wire.of("/v1/messages", "{'messages':[],'model':'claude'}", response);
  }
}
