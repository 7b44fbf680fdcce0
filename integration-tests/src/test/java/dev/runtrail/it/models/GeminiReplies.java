package dev.runtrail.it.models;

import static dev.runtrail.it.models.Turn.around;
import static dev.runtrail.it.models.host.Asking.MODEL;

import dev.runtrail.it.models.host.Asking;
import java.util.List;

final class GeminiReplies {
  private GeminiReplies() {}

  private static final String CALL = "{'functionCall':{'name':'$NAME','args':{}}}";

  static Reply to(Turn turn) {
    if (turn.path().endsWith(":countTokens")) {
      return Reply.free("{'totalTokens':99}");
    } else if (turn.path().endsWith(":batchEmbedContents")) {
      return Reply.json(
          new Bill("gemini", Asking.EMBEDDER, null, null, null, List.of()),
          "{'embeddings':[{'values':[0.5]}]}");
    } else if (turn.path().endsWith(":predict")) {
      String one = "{'embeddings':{'values':[0.5],'statistics':{'token_count':%d}}}";
      return Reply.json(
          turn.embeddingBill("gemini"),
          "{'predictions':[" + one.formatted(turn.input() - 3) + "," + one.formatted(3) + "]}");
    }
    Bill bill = turn.bill("gemini", MODEL);
    long answer = turn.output() - turn.apart();
    if (!turn.streams()) {
      return Reply.json(bill, chunk(turn, turn.toolList(CALL), answer, ",'finishReason':'STOP'"));
    }
    return Reply.events(
        bill,
        around(
            chunk(turn, "[{'text':'Looking'}]", 1, ""),
            turn.forEachTool(chunk(turn, "[" + CALL + "]", 2, "")),
            chunk(turn, "[{'text':''}]", answer, ",'finishReason':'STOP'")));
  }

  private static String chunk(Turn turn, String parts, long answer, String finish) {
    return """
        {'candidates':[{'content':{'role':'model','parts':%s}%s}],'modelVersion':'served',
        'usageMetadata':{'promptTokenCount':%d,'cachedContentTokenCount':%d,
        'candidatesTokenCount':%d,'thoughtsTokenCount':%d}}
        """
        .formatted(parts, finish, turn.input(), turn.cached(), answer, turn.apart());
  }
}
