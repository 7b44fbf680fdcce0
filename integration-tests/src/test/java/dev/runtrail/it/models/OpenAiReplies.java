package dev.runtrail.it.models;

import static dev.runtrail.it.models.Turn.around;
import static dev.runtrail.it.models.host.Asking.MODEL;

final class OpenAiReplies {
  private OpenAiReplies() {}

  private static final String COMPLETION = "{'id':'c','created':1,'model':'" + MODEL + "',";

  static Reply to(Turn turn) {
    if (turn.path().endsWith("/input_tokens")) {
      return Reply.free("{'object':'response.input_tokens','input_tokens':99}");
    } else if (turn.path().endsWith("/embeddings")) {
      return Reply.json(
          turn.embeddingBill("openai"),
          "{'data':[{'embedding':[0.5]}],'usage':{'prompt_tokens':%d}}".formatted(turn.input()));
    }
    return turn.path().endsWith("/responses") ? response(turn) : chat(turn);
  }

  private static Reply chat(Turn turn) {
    Bill bill = turn.bill("openai", MODEL);
    String usage = usage(turn, "prompt", "completion");
    String call =
        "{'index':$I,'id':'c$I','type':'function','function':{'name':'$NAME','arguments':''}}";
    String end = "'choices':[{'index':0,'finish_reason':'tool_calls',";
    if (!turn.streams()) {
      String message = "'message':{'role':'assistant','tool_calls':" + turn.toolList(call) + "}";
      return Reply.json(bill, COMPLETION + end + message + "}]," + usage + "}");
    }
    String delta = COMPLETION + "'choices':[{'index':0,'delta':{%s}}],'usage':null}";
    return Reply.events(
        bill,
        around(
            delta.formatted("'role':'assistant','content':'Looking'"),
            turn.forEachTool(call, "{'index':$I,'function':{'arguments':'{}'}}")
                .map(piece -> delta.formatted("'tool_calls':[" + piece + "]")),
            COMPLETION + end + "'delta':{}}]}",
            COMPLETION + "'choices':[]," + usage + "}",
            "[DONE]"));
  }

  private static Reply response(Turn turn) {
    Bill bill = turn.bill("openai", MODEL);
    String call =
        "{'type':'function_call','id':'f$I','call_id':'c$I','name':'$NAME','arguments':'{}'}";
    String whole = "{'output':" + turn.toolList(call) + "," + usage(turn, "input", "output") + "}";
    if (!turn.streams()) {
      return Reply.json(bill, whole);
    }
    return Reply.events(
        bill,
        around(
            "{'type':'response.created','response':{'output':[],'usage':null}}",
            turn.forEachTool(
                "{'type':'response.output_item.added','output_index':$I,'item':" + call + "}",
                "{'type':'response.function_call_arguments.delta','output_index':$I,'delta':'{}'}",
                "{'type':'response.output_item.done','output_index':$I,'item':" + call + "}"),
            "{'type':'response.completed','response':" + whole + "}"));
  }

  private static String usage(Turn turn, String input, String output) {
    return """
        'usage':{'%1$s_tokens':%2$d,'%1$s_tokens_details':{'cached_tokens':%3$d},'%4$s_tokens':%5$d}
        """
        .formatted(input, turn.input(), turn.cached(), output, turn.output());
  }
}
