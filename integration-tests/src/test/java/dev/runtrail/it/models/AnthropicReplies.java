package dev.runtrail.it.models;

import static dev.runtrail.it.models.Turn.around;
import static dev.runtrail.it.models.host.Asking.MODEL;

import java.util.stream.Stream;

final class AnthropicReplies {
  private AnthropicReplies() {}

  private static final String CALL = "{'type':'tool_use','id':'t$I','name':'$NAME','input':{}}";

  static Reply to(Turn turn) {
    if (turn.path().endsWith("/count_tokens")) {
      return Reply.free("{'input_tokens':99}");
    }
    Bill bill = turn.bill("anthropic", MODEL);
    return turn.streams()
        ? Reply.events(bill, events(turn))
        : Reply.json(bill, message(turn, turn.toolList(CALL), turn.output()));
  }

  static Stream<String> events(Turn turn) {
    return around(
        "{'type':'message_start','message':" + message(turn, "[]", 1) + "}",
        turn.forEachTool(
            "{'type':'content_block_start','index':$I,'content_block':" + CALL + "}",
            "{'type':'content_block_delta','index':$I,"
                + "'delta':{'type':'input_json_delta','partial_json':'{}'}}",
            "{'type':'content_block_stop','index':$I}"),
        "{'type':'message_delta','delta':{'stop_reason':'tool_use'},'usage':{'output_tokens':%d}}"
            .formatted(turn.output()),
        "{'type':'message_stop'}");
  }

  private static String message(Turn turn, String content, long output) {
    long fresh = turn.input() - turn.cached() - turn.apart();
    return """
        {'type':'message','id':'m','role':'assistant','model':'served','content':%s,
        'usage':{'input_tokens':%d,'cache_read_input_tokens':%d,
        'cache_creation_input_tokens':%d,'output_tokens':%d}}
        """
        .formatted(content, fresh, turn.cached(), turn.apart(), output);
  }
}
