package dev.runtrail.it.tool.host;

import static dev.runtrail.it.tool.host.Stage.show;

import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.spec.McpSchema;
import java.util.List;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.mcp.AsyncMcpToolCallback;
import org.springframework.ai.mcp.SyncMcpToolCallback;
import org.springframework.ai.openai.OpenAiChatModel;
import org.springframework.ai.openai.OpenAiChatOptions;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.annotation.Tool;

public final class SpringAiHost {
  private final ChatClient client;
  private final McpSyncClient mcp;
  private final List<ToolCallback> callbacks = SpringTools.all(this::ask);

  private SpringAiHost(String origin) {
    OpenAiChatOptions options =
        OpenAiChatOptions.builder()
            .baseUrl(origin + "/v1")
            .apiKey(Stage.API_KEY)
            .model("m")
            .build();
    client = ChatClient.create(OpenAiChatModel.builder().options(options).build());
    mcp = McpClients.sync(origin);
    for (McpSchema.Tool tool : mcp.listTools().tools()) {
      callbacks.add(
          SyncMcpToolCallback.builder()
              .mcpClient(mcp)
              .tool(tool)
              .prefixedToolName("sync_" + tool.name())
              .build());
      callbacks.add(
          AsyncMcpToolCallback.builder()
              .mcpClient(McpClients.async(origin))
              .tool(tool)
              .prefixedToolName("async_" + tool.name())
              .build());
    }
  }

  public static void main(String[] args) throws Exception {
    SpringAiHost host = new SpringAiHost(args[0]);
    show(
        () -> host.ask("works fails; delegates; callsAnother; own ownFails; retries; batch; hops"));
    show(() -> host.ask("unknown"));
    show(() -> host.ask("sync_remote sync_remoteFails; async_remote; usesMcp"));
    show(() -> host.prompt("works").stream().content().collectList().block());
    Stage.exitOnceHanging(() -> host.ask("hangs"));
  }

  private String ask(String prompt) {
    return prompt(prompt).call().content();
  }

  private ChatClient.ChatClientRequestSpec prompt(String prompt) {
    return client.prompt(prompt).tools(this, callbacks);
  }

  @Tool
  public String usesMcp() {
    return mcp.callTool(McpClients.request("remote")).content().toString();
  }

  @Tool
  public String hangs() throws InterruptedException {
    return Stage.hang();
  }
}
