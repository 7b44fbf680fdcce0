package dev.runtrail.it.tool.host;

import static dev.runtrail.it.tool.host.McpClients.request;
import static dev.runtrail.it.tool.host.Stage.show;
import static dev.runtrail.it.tool.host.Stage.showBriefly;

import dev.runtrail.api.Runtrail;
import io.modelcontextprotocol.client.McpAsyncClient;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import java.time.Duration;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

public final class McpHost {
  private McpHost() {}

  public static void main(String[] args) {
    McpSyncClient sync = McpClients.sync(args[0]);
    show(() -> sync.callTool(request("remote")).content());
    show(() -> sync.callTool(request("remoteFails")).isError());
    showBriefly(() -> sync.callTool(request("remoteUnknown")));
    showBriefly(() -> sync.callTool(request("remoteBreaks")));

    showBriefly(() -> sync.callTool(request("remoteGarbles")));
    McpSyncClient checking =
        McpClient.sync(McpClients.transport(args[0])).enableCallToolSchemaCaching(true).build();
    checking.listTools();
    showBriefly(() -> checking.callTool(request("typed")));

    McpAsyncClient async = McpClients.async(args[0]);
    System.out.println(async.callTool(request("neverSubscribed")).getClass());
    Mono<CallToolResult> thrice = async.callTool(request("thrice"));
    show(() -> Flux.merge(thrice, thrice, thrice).count().block());
    showBriefly(
        () -> async.callTool(request("remoteHangs")).timeout(Duration.ofSeconds(1)).block());

    try (Runtrail.ToolCall call = Runtrail.toolCall("reported", Stage.ARGUMENTS)) {
      sync.callTool(request("helper"));
      sync.callTool(request("reported"));
      call.succeeded();
    }
    System.exit(0);
  }
}
