package dev.runtrail.it.host;

import ai.koog.agents.core.agent.AIAgent;
import ai.koog.agents.core.tools.ToolRegistry;
import ai.koog.agents.ext.tool.file.EditFileTool;
import ai.koog.agents.ext.tool.file.ReadFileTool;
import ai.koog.agents.ext.tool.shell.BraveModeConfirmationHandler;
import ai.koog.agents.ext.tool.shell.ExecuteShellCommandTool;
import ai.koog.agents.ext.tool.shell.JvmShellCommandExecutor;
import ai.koog.prompt.executor.clients.ConnectionTimeoutConfig;
import ai.koog.prompt.executor.clients.openai.OpenAIClientSettings;
import ai.koog.prompt.executor.clients.openai.OpenAILLMClient;
import ai.koog.prompt.executor.clients.openai.OpenAIModels;
import ai.koog.prompt.executor.llms.MultiLLMPromptExecutor;
import ai.koog.rag.base.files.JVMFileSystemProvider;

/** JetBrains' agent loop and tools, given a provider's origin and a task. */
public final class KoogAgent {
  private KoogAgent() {}

  public static void main(String[] args) {
    ToolRegistry tools =
        ToolRegistry.builder()
            .tool(new ReadFileTool<>(JVMFileSystemProvider.ReadOnly.INSTANCE))
            .tool(new EditFileTool<>(JVMFileSystemProvider.ReadWrite.INSTANCE))
            .tool(
                new ExecuteShellCommandTool(
                    new JvmShellCommandExecutor(), new BraveModeConfirmationHandler()))
            .build();
    System.out.println(run(args[0], System.getenv("OPENAI_API_KEY"), tools, args[1]));
  }

  public static String run(String origin, String apiKey, ToolRegistry tools, String task) {
    OpenAIClientSettings settings =
        new OpenAIClientSettings(
            origin,
            new ConnectionTimeoutConfig(),
            "v1/chat/completions",
            "v1/responses",
            "v1/embeddings",
            "v1/moderations",
            "v1/models");
    try (MultiLLMPromptExecutor executor =
        new MultiLLMPromptExecutor(new OpenAILLMClient(apiKey, settings))) {
      AIAgent<String, String> agent =
          AIAgent.builder()
              .promptExecutor(executor)
              .llmModel(OpenAIModels.Chat.GPT4o)
              .toolRegistry(tools)
              .build();
      return agent.run(task);
    }
  }
}
