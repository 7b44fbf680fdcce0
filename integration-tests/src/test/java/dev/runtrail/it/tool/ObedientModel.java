package dev.runtrail.it.tool;

import static dev.runtrail.it.tool.Backend.JSON;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.runtrail.it.tool.host.Stage;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Asks for the tools that the prompt names: {@code "a; b c"} is {@code a}, then {@code b} and
 * {@code c} at once. It keeps its own count, and answers in OpenAI's or Gemini's form.
 */
final class ObedientModel {
  final List<String> askedFor = new ArrayList<>();

  /** What each call gave, by its id. */
  final Map<String, String> results = new TreeMap<>();

  long requests;
  long inputTokens;
  long outputTokens;

  synchronized JsonNode openAi(JsonNode request, String wrapper) {
    JsonNode first = request.at("/messages/0/content");
    String prompt = (first.isTextual() ? first : first.findValue("text")).asText();
    int turn = 0;
    for (JsonNode message : request.get("messages")) {
      switch (message.get("role").asText()) {
        case "assistant" -> turn++;
        case "tool" ->
            results.put(message.get("tool_call_id").asText(), message.get("content").toString());
        default -> {}
      }
    }
    ObjectNode response = JSON.createObjectNode().put("id", "r").put("created", 0);
    response.put("object", "chat.completion").put("model", request.get("model").asText());
    ObjectNode choice = response.putArray("choices").addObject().put("index", 0);
    ObjectNode message = choice.putObject(wrapper).put("role", "assistant");
    List<String> tools = tools(prompt, turn);
    choice.put("finish_reason", tools.isEmpty() ? "stop" : "tool_calls");
    if (tools.isEmpty()) {
      message.put("content", "Done.");
    }
    for (int i = 0; i < tools.size(); i++) {
      ObjectNode call = message.withArray("tool_calls").addObject().put("index", i);
      call.put("id", ask(tools.get(i))).put("type", "function");
      String arguments = tools.get(i).equals("garbled") ? "{\"command" : Stage.ARGUMENTS;
      call.putObject("function").put("name", tools.get(i)).put("arguments", arguments);
    }
    count(response.putObject("usage"), "prompt_tokens", "completion_tokens", "total_tokens");
    return response;
  }

  synchronized JsonNode gemini(JsonNode request) {
    JsonNode contents = request.get("contents");
    for (JsonNode result : contents.findValues("functionResponse")) {
      results.put(result.path("id").asText(), result.get("response").toString());
    }
    long turn = contents.findValuesAsText("role").stream().filter("model"::equals).count();
    ObjectNode response = JSON.createObjectNode();
    ObjectNode candidate = response.putArray("candidates").addObject().put("finishReason", "STOP");
    ArrayNode parts = candidate.putObject("content").put("role", "model").putArray("parts");
    for (String tool : tools(contents.findValue("text").asText(), (int) turn)) {
      ObjectNode call = parts.addObject().putObject("functionCall");
      call.put("id", ask(tool)).put("name", tool).set("args", JSON.valueToTree(Stage.ARGUMENT_MAP));
    }
    if (parts.isEmpty()) {
      parts.addObject().put("text", "Done.");
    }
    count(
        response.putObject("usageMetadata"),
        "promptTokenCount",
        "candidatesTokenCount",
        "totalTokenCount");
    return response;
  }

  private static List<String> tools(String prompt, int turn) {
    String[] turns = prompt.split("; ", -1);
    return turn < turns.length ? List.of(turns[turn].split(" ", -1)) : List.of();
  }

  private String ask(String tool) {
    askedFor.add(tool);
    return "call_" + askedFor.size();
  }

  private void count(ObjectNode usage, String input, String output, String total) {
    requests++;
    inputTokens += 100 + requests;
    outputTokens += requests;
    usage.put(input, 100 + requests).put(output, requests).put(total, 100 + 2 * requests);
  }
}
