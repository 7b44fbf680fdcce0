package dev.runtrail.agent.tool;

import dev.runtrail.capture.Members;
import dev.runtrail.capture.tool.ToolRun;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** LangChain4j's own MCP client, which has no hook: its executor says where a call will go. */
final class LangChain4jMcp {
  private LangChain4jMcp() {}

  static void describe(Object executor, ToolRun run) {
    if (!executor.getClass().getName().equals("dev.langchain4j.mcp.McpToolExecutor")) {
      return;
    }
    if (follow(executor, "fixedToolName") instanceof Optional<?> name && name.isPresent()) {
      run.knownToServerAs(String.valueOf(name.get()));
    }
    if (follow(executor, "mcpClient", "initializeResult", "result", "serverInfo", "name")
        instanceof String server) {
      run.servedBy(server);
    }
  }

  /** Older releases, and a host's own client, do not keep the server's name. */
  private static @Nullable Object follow(Object start, String... fields) {
    Object value = start;
    try {
      for (int i = 0; i < fields.length && value != null; i++) {
        value = Members.find(value, fields[i]);
      }
      return value;
    } catch (NoSuchFieldError absent) {
      return null;
    }
  }
}
