package dev.runtrail.agent.tool;

import dev.runtrail.agent.hook.Hook;
import dev.runtrail.agent.hook.Surface;
import dev.runtrail.capture.Recorder;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Every framework whose tool calls are recorded, with a row for each jar that a host may lack. A
 * host that has none of them loads no other class of this package.
 */
public final class ToolSurfaces {
  private enum Jar {
    LANGCHAIN4J("LangChain4j", "dev.langchain4j.service.", "AiServices"),
    SPRING_AI("Spring AI", "org.springframework.ai.", "tool.ToolCallback"),
    SPRING_AI_MCP("Spring AI MCP", "org.springframework.ai.mcp.", "McpToolUtils"),
    MCP("MCP", "io.modelcontextprotocol.", "client.McpAsyncClient"),
    REACTOR("MCP responses", "reactor.core.publisher.MonoCreate", ""),
    KOOG("Koog", "ai.koog.agents.core.", "environment.AIAgentEnvironment"),
    KOOG_SHELL("Koog shell", "ai.koog.agents.ext.tool.shell.", "ShellCommandConfirmationHandler"),
    KOOG_FILES("Koog files", "ai.koog.agents.ext.tool.file.", "EditFileTool"),
    KOOG_MCP("Koog MCP", "ai.koog.agents.mcp.", "McpToolRegistryProvider"),
    ADK("Google ADK", "com.google.adk.", "tools.BaseTool"),
    API("Runtrail API", "dev.runtrail.api.", "Runtrail");

    final String title;
    final String prefix;
    final String anchor;

    Jar(String title, String prefix, String anchorInPrefix) {
      this.title = title;
      this.prefix = prefix;
      this.anchor = prefix + anchorInPrefix;
    }
  }

  private static final class Tables {
    private final Tools tools;
    private final SpringAiHooks spring;
    private final McpHooks mcp;
    private final KoogHooks koog;

    Tables(Recorder recorder) {
      tools = new Tools(recorder);
      spring = new SpringAiHooks(tools);
      mcp = new McpHooks(tools);
      koog = new KoogHooks(tools);
    }

    List<Hook> of(Jar jar) {
      return switch (jar) {
        case LANGCHAIN4J -> new LangChain4jHooks(tools).table();
        case SPRING_AI -> spring.table();
        case SPRING_AI_MCP -> spring.mcpTable();
        case MCP -> mcp.table();
        case REACTOR -> mcp.sinkTable();
        case KOOG -> koog.table();
        case KOOG_SHELL -> new KoogShellHooks(tools, koog).table();
        case KOOG_FILES -> new KoogToolHooks(tools, koog).fileTable();
        case KOOG_MCP -> new KoogToolHooks(tools, koog).mcpTable();
        case ADK -> new AdkHooks(tools).table();
        case API -> new ApiHooks(tools).table();
      };
    }
  }

  private final Recorder recorder;
  private @Nullable Tables tables;

  private ToolSurfaces(Recorder recorder) {
    this.recorder = recorder;
  }

  public static List<Surface> all(Recorder recorder) {
    ToolSurfaces owner = new ToolSurfaces(recorder);
    List<Surface> surfaces = new ArrayList<>();
    for (Jar jar : Jar.values()) {
      surfaces.add(
          Surface.onDemand(jar.title, jar.anchor, jar.prefix, () -> owner.tables().of(jar)));
    }
    return surfaces;
  }

  private synchronized Tables tables() {
    if (tables == null) {
      tables = new Tables(recorder);
    }
    return tables;
  }
}
