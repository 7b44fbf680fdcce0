package dev.runtrail.it.tool.host;

import static dev.runtrail.it.tool.host.Stage.show;

import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.List;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.model.tool.ToolCallingChatOptions;
import org.springframework.ai.model.tool.ToolCallingManager;
import org.springframework.ai.tool.ToolCallback;

/** Drives the tool loop itself, through only what Spring AI 1 and 2 have in common. */
public final class SpringManagerHost {
  private static final List<ToolCallback> TOOLS = SpringTools.all(SpringManagerHost::execute);

  private SpringManagerHost() {}

  public static void main(String[] args) {
    show(() -> execute("works fails delegates callsAnother own ownFails retries batch hops"));
    show(() -> execute("unknown"));
    System.out.println(ToolCallback.class.getProtectionDomain().getCodeSource().getLocation());
  }

  private static String execute(String tools) {
    ToolCallingChatOptions options =
        (ToolCallingChatOptions)
            Proxy.newProxyInstance(
                ToolCallback.class.getClassLoader(),
                new Class<?>[] {ToolCallingChatOptions.class},
                (self, method, arguments) ->
                    method.getName().equals("getToolCallbacks") ? TOOLS : null);
    List<AssistantMessage.ToolCall> calls =
        Arrays.stream(tools.split(" ", -1))
            .map(tool -> new AssistantMessage.ToolCall(tool, "function", tool, Stage.ARGUMENTS))
            .toList();
    AssistantMessage message = AssistantMessage.builder().content("").toolCalls(calls).build();
    return ToolCallingManager.builder()
        .build()
        .executeToolCalls(
            new Prompt("", options), new ChatResponse(List.of(new Generation(message))))
        .conversationHistory()
        .toString();
  }
}
