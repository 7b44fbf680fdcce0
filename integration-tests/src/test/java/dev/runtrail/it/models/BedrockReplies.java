package dev.runtrail.it.models;

import static dev.runtrail.it.models.Turn.around;

import dev.runtrail.it.models.host.Asking;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import okio.Buffer;
import software.amazon.awssdk.eventstream.HeaderValue;
import software.amazon.awssdk.eventstream.Message;

final class BedrockReplies {
  private BedrockReplies() {}

  private static final String CALL = "{'toolUse':{'toolUseId':'t$I','name':'$NAME'}}";

  static Reply to(Turn turn) {
    Bill bill = turn.bill("bedrock", Asking.PROFILE);
    long fresh = turn.input() - turn.cached() - turn.apart();
    String usage =
        """
        'usage':{'inputTokens':%d,'cacheReadInputTokens':%d,'cacheWriteInputTokens':%d,
        'outputTokens':%d}
        """
            .formatted(fresh, turn.cached(), turn.apart(), turn.output());
    return switch (turn.path().substring(turn.path().lastIndexOf('/') + 1)) {
      case "converse" ->
          Reply.json(
              bill, "{'output':{'message':{'content':" + turn.toolList(CALL) + "}}," + usage + "}");
      case "converse-stream" ->
          frames(
              bill,
              around(
                  "messageStart {'role':'assistant'}",
                  turn.forEachTool(
                      "contentBlockStart {'contentBlockIndex':$I,'start':" + CALL + "}",
                      "contentBlockDelta {'contentBlockIndex':$I,'delta':{'toolUse':{'input':''}}}",
                      "contentBlockStop {'contentBlockIndex':$I}"),
                  "messageStop {'stopReason':'tool_use'}",
                  "metadata {" + usage + "}"));
      case "invoke" -> {
        // A format that has neither tool calls nor counts that Runtrail knows.
        Reply body = Reply.json(bill, "{'generation':'Looking'}");
        yield new Reply(
            new Bill(
                "bedrock", Asking.PROFILE, turn.input(), turn.cached(), turn.output(), List.of()),
            body.type(),
            Map.of(
                "X-Amzn-Bedrock-Input-Token-Count", fresh,
                "X-Amzn-Bedrock-Cache-Read-Input-Token-Count", turn.cached(),
                "X-Amzn-Bedrock-Cache-Write-Input-Token-Count", turn.apart(),
                "X-Amzn-Bedrock-Output-Token-Count", turn.output()),
            body.body());
      }
      case "invoke-with-response-stream" ->
          frames(bill, AnthropicReplies.events(turn).map(BedrockReplies::chunk));
      default -> Reply.free("{'inputTokens':99}");
    };
  }

  private static String chunk(String event) {
    return "chunk {'bytes':'" + Base64.getEncoder().encodeToString(Reply.bytes(event)) + "'}";
  }

  /** Each event is its type, a space and its payload. The SDK's own encoder frames them. */
  private static Reply frames(Bill bill, Stream<String> events) {
    Buffer body = new Buffer();
    for (String event : events.toList()) {
      String[] parts = event.split(" ", 2);
      Map<String, HeaderValue> headers =
          Map.of(
              ":message-type", HeaderValue.fromString("event"),
              ":event-type", HeaderValue.fromString(parts[0]),
              ":content-type", HeaderValue.fromString("application/json"));
      new Message(headers, Reply.bytes(parts[1])).encode(body.outputStream());
    }
    return new Reply(bill, "application/vnd.amazon.eventstream", Map.of(), body.readByteString());
  }
}
