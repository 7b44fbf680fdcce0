package dev.runtrail.it.models;

import static dev.runtrail.it.models.Turn.around;
import static dev.runtrail.it.models.host.Asking.MODEL;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.Stream;

final class OllamaReplies {
  private OllamaReplies() {}

  private static final String CALL = "{'function':{'name':'$NAME','arguments':{}}}";
  private static final String MESSAGE = "{'message':{'role':'assistant','content':'Looking'";

  static Reply to(Turn turn) {
    String input = "'prompt_eval_count':" + turn.input();
    if (turn.path().endsWith("/embed")) {
      return Reply.json(turn.embeddingBill("ollama"), "{'embeddings':[[0.5]]," + input + "}");
    }
    boolean isChat = turn.path().endsWith("/chat");
    List<String> tools = isChat ? turn.tools() : List.of();
    Bill bill = new Bill("ollama", MODEL, turn.input(), null, turn.output(), tools);
    String done =
        ",'done':true,'done_reason':'stop'," + input + ",'eval_count':" + turn.output() + "}\n";
    String word = isChat ? MESSAGE + "}" : "{'response':'Looking'";
    if (!turn.streams()) {
      String asks = MESSAGE + ",'tool_calls':" + turn.toolList(CALL) + "}";
      return Reply.json(bill, (isChat ? asks : word) + done);
    }
    String asks = MESSAGE + ",'tool_calls':[" + CALL + "]},'done':false}\n";
    Stream<String> calls = isChat ? turn.forEachTool(asks) : Stream.of();
    Stream<String> lines = around(word + ",'done':false}\n", calls, word + done);
    return Reply.of(bill, "application/x-ndjson", lines.collect(joining()));
  }
}
