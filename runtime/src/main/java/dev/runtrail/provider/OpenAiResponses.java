package dev.runtrail.provider;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** OpenAI's Responses API. A stream's last event repeats the whole response. */
final class OpenAiResponses extends OpenAi {
  private static final String CALL_SUFFIX = "_call";
  private static final Set<String> NAMED =
      Set.of("function_call", "custom_tool_call", "mcp_call", "mcp_approval_request");
  private static final String UNSTREAMED_ITEM = "/output/*";
  private static final List<String> ITEMS = List.of(UNSTREAMED_ITEM, "/item", "/response/output/*");

  OpenAiResponses() {
    super(Pointers.of().objects(ITEMS, "/type", "/name", "/id", "/call_id"));
  }

  @Override
  boolean serves(String path) {
    return path.endsWith("/responses") || path.endsWith("/responses/compact");
  }

  @Override
  Interest interest(Found response, String event) {
    return Interest.nowIfAny(event, "name\"", "_call\"", "_tokens\"", "model\"");
  }

  @Override
  void read(String item, Found response) {
    String name = toolName(item, response);
    String id = response.text(item + "/call_id", item + "/id");
    if (item.equals(UNSTREAMED_ITEM)) {
      response.toolCalls.add(name);
    } else if (response.isWhole(item)) {
      // A stream has each item up to three times, and one cut before its id would seem new.
      response.toolCalls.add(id + " " + name, name);
    }
  }

  @Override
  boolean isOver(Found response) {
    return response.has(FINAL_INPUT);
  }

  /** A built-in tool has no name but its item's type, such as {@code shell_call}. */
  private static @Nullable String toolName(String item, Found response) {
    String type = response.text(item + "/type");
    if (type == null) {
      return null;
    } else if (NAMED.contains(type)) {
      return response.text(item + "/name");
    }
    int length = type.length() - CALL_SUFFIX.length();
    return length > 0 && type.endsWith(CALL_SUFFIX) ? type.substring(0, length) : null;
  }
}
