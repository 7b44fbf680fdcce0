package dev.runtrail.it.tool.host;

import io.modelcontextprotocol.client.McpAsyncClient;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.HttpClientStreamableHttpTransport;
import io.modelcontextprotocol.spec.McpClientTransport;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;

/** Clients that connect on first use. */
final class McpClients {
  private McpClients() {}

  static McpSyncClient sync(String origin) {
    return McpClient.sync(transport(origin)).build();
  }

  static McpAsyncClient async(String origin) {
    return McpClient.async(transport(origin)).build();
  }

  static McpClientTransport transport(String origin) {
    return HttpClientStreamableHttpTransport.builder(origin).build();
  }

  static CallToolRequest request(String tool) {
    return new CallToolRequest(tool, Stage.ARGUMENT_MAP, null);
  }
}
