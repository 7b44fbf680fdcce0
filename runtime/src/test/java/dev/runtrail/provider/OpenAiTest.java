package dev.runtrail.provider;

import static dev.runtrail.provider.Wire.events;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runtrail.provider.Wire.Read;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class OpenAiTest {
  private static final String CHAT_USAGE =
      "'usage':{'prompt_tokens':9,'completion_tokens':2,'prompt_tokens_details':{'cached_tokens':4}}";
  private static final String OUTPUT =
      """
      {'tools':[{'type':'function','name':'offered'}],
       'output':[{'type':'reasoning','id':'r'},
        {'name':'read','type':'function_call','call_id':'a','id':'changed'},
        {'type':'shell_call','call_id':'b','action':{'name':'no'}},
        {'type':'mcp_list_tools','id':'l','tools':[{'name':'listed'}]},
        {'type':'custom_tool_call','call_id':'c','name':'read'}],
       'usage':{'input_tokens':9,'input_tokens_details':{'cached_tokens':4},'output_tokens':2}}\
      """
          .replace("\n", "");
  private static final Usage USED = new Usage("openai", "gpt", 9L, 4L, 2L);
  private static final List<String> TOOLS = List.of("read", "shell", "read");

  static final Wire CHAT =
      chat(
          """
          {'choices':[{'message':{'name':'bot','tool_calls':[
          {'id':'a','function':{'arguments':'{\\'name\\':\\'no\\'}','name':'read'}},
          {'id':'b','custom':{'name':'shell'}},
          {'id':'c','function':{'name':'read'}}]}}],%s}
          """
              .formatted(CHAT_USAGE));
  static final Wire CHAT_STREAM =
      chat(
          events(
              delta("{'index':0,'id':'a','function':{'name':'read','arguments':''}}"),
              delta("{'function':{'name':'shell'},'id':'b','index':1}"),
              delta("{'index':0,'function':{'name':null,'arguments':'{}'}}"),
              delta("{'index':2,'id':'c','function':{'name':'read'}}"),
              "{'choices':[]," + CHAT_USAGE + "}",
              "[DONE]"));
  static final Wire RESPONSE = responses(OUTPUT);
  static final Wire RESPONSE_STREAM =
      responses(
          events(
              "{'type':'response.created','response':{'output':[],'usage':null}}",
              "{'item':{'type':'function_call','id':'i','call_id':'a','name':'read'}}",
              "{'type':'response.function_call_arguments.delta','delta':'{}'}",
              "{'item':{'type':'function_call','id':'j','call_id':'a','name':'read'}}",
              "{'item':{'type':'shell_call','call_id':'b'}}",
              "{'type':'response.completed','response':" + OUTPUT + "}"));

  @Test
  void everyFormGivesTheSameTokensAndEachCallOnce() {
    assertThat(List.of(CHAT.read(), RESPONSE.read())).containsOnly(new Read(USED, TOOLS, false));
    assertThat(List.of(CHAT_STREAM.read(), RESPONSE_STREAM.read()))
        .containsOnly(new Read(USED, TOOLS, true));
  }

  @Test
  void aNameMayComeInPiecesOrWithEveryPiece() {
    assertThat(streamed(call(0, "a", "re"), call(1, "b", "ls"), call(0, "", "ad")))
        .containsExactly("read", "ls");
    assertThat(streamed(call(0, "a", "read"), call(0, "a", "read"), call(0, "", "read")))
        .containsExactly("read");
  }

  @Test
  void callsAreToldApartByIndexOrIdWhicheverTheServerVaries() {
    String bare = "{'function':{'name':'ls'}}";

    assertThat(streamed(call(0, "a", "ls"), call(0, "b", "ls"))).containsExactly("ls", "ls");
    assertThat(streamed(call(0, "a", "ls"), call(1, "a", "ls"))).containsExactly("ls", "ls");
    assertThat(streamed(bare, bare)).containsExactly("ls", "ls");
  }

  @Test
  void callsWithOneIndexAndNoIdAreToldApartByNameOrByArgumentsThatStartAgain() {
    String opens = "{'index':0,'id':'','function':{'name':'ls','arguments':'{'}}";
    String closes = "{'index':0,'id':'','function':{'name':'ls','arguments':'}'}}";

    assertThat(streamed(call(0, "", "read"), call(0, "", "write"), call(0, "", "read")))
        .containsExactly("read", "write", "read");
    assertThat(streamed(call(0, "", "ls"), opens, closes, opens, closes))
        .containsExactly("ls", "ls");
  }

  @Test
  void reasoningCountsOnceWhereverTheServerPutsIt() {
    String reasoning = ",'completion_tokens_details':{'reasoning_tokens':%d}";

    assertThat(output(1, 399, reasoning.formatted(386))).isEqualTo(387);
    assertThat(output(387, 399, reasoning.formatted(386))).isEqualTo(387);
    assertThat(output(1, 399, "")).isEqualTo(387);
    assertThat(output(1, 399, reasoning.formatted(0))).isEqualTo(1);
    assertThat(output(1, 5, "")).isEqualTo(1);
  }

  @Test
  void anotherServicesModelIsNotLogged() {
    Wire survey = Wire.of("/forms/7/responses", "{'input':'x'}", "{'model':'private'}");

    assertThat(survey.read().usage().model()).isNull();
  }

  @Test
  void theOlderFunctionCallCounts() {
    for (String holder : List.of("message", "delta")) {
      Wire wire = chat("{'choices':[{'" + holder + "':{'function_call':{'name':'ls'}}}]}");

      assertThat(wire.read().toolCalls()).containsExactly("ls");
    }
  }

  @Test
  void aCallThatIsCutInItsArgumentsKeepsItsName() {
    Wire wire = chat("{'choices':[{'message':{'tool_calls':[{'function':{'name':'ls','argum");

    assertThat(wire.read().toolCalls()).containsExactly("ls");
  }

  @Test
  void neitherTheListNorANameGrowsWithoutEnd() {
    String bare = delta("{'function':{'name':'ls'}}");
    ModelCall full = chat(events(bare).repeat(ToolCalls.MOST)).fed(List.of(8192));
    ModelCall over = chat(events(bare).repeat(ToolCalls.MOST + 1)).fed(List.of(8192));
    String[] pieces = Collections.nCopies(5000, call(0, "a", "y")).toArray(String[]::new);
    pieces[0] = call(0, "a", "x");

    assertThat(full.askedForMoreTools()).isFalse();
    assertThat(over.askedForMoreTools()).isTrue();
    assertThat(over.toolCalls()).hasSize(ToolCalls.MOST).isEqualTo(full.toolCalls());
    assertThat(streamed(pieces).get(0)).hasSize(Scalar.LONGEST);
  }

  private static Long output(int completion, int total, String details) {
    String usage = "{'usage':{'prompt_tokens':12,'completion_tokens':%d,'total_tokens':%d%s}}";
    return chat(usage.formatted(completion, total, details)).read().usage().outputTokens();
  }

  private static List<String> streamed(String... calls) {
    return chat(events(Stream.of(calls).map(OpenAiTest::delta).toArray(String[]::new)))
        .read()
        .toolCalls();
  }

  private static String call(int index, String id, String name) {
    return "{'index':%d,'id':'%s','function':{'name':'%s'}}".formatted(index, id, name);
  }

  private static String delta(String call) {
    return "{'model':'gpt-1','choices':[{'delta':{'tool_calls':[" + call + "]},'index':0}]}";
  }

  private static Wire chat(String response) {
    return Wire.of("/v1/chat/completions", "{'messages':[],'model':'gpt'}", response);
  }

  private static Wire responses(String response) {
    return Wire.of("/v1/responses", "{'input':'hi','model':'gpt'}", response);
  }
}
