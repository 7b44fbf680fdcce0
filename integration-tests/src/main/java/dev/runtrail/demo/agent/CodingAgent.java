package dev.runtrail.demo.agent;

import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.openai.OpenAiChatModel;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.SystemMessage;

/** Takes the URL of an OpenAI-compatible API and a task, and works in the current folder. */
public final class CodingAgent {
  interface Assistant {
    @SystemMessage("You are a careful programmer. Run the tests before and after each change.")
    String work(String task);
  }

  private CodingAgent() {}

  public static void main(String[] args) {
    ChatModel model =
        OpenAiChatModel.builder()
            .baseUrl(args[0])
            .apiKey(System.getenv("OPENAI_API_KEY"))
            .modelName("scripted-coder")
            .build();
    Assistant assistant =
        AiServices.builder(Assistant.class).chatModel(model).tools(new WorkspaceTools()).build();
    System.out.println(assistant.work(args[1]));
  }
}
