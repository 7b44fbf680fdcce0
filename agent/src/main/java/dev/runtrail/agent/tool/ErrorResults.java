package dev.runtrail.agent.tool;

import dev.runtrail.agent.hook.Methods;
import dev.runtrail.capture.Members;
import java.util.Map;

/** A refusal, in the form in which each framework tells a model that a tool has failed. */
final class ErrorResults {
  private static final String KOOG = "ai.koog.agents.core.environment.";

  private ErrorResults() {}

  static Object langChain4j(Object executor, String refusal) {
    Object builder =
        new Foreign(executor).from("dev.langchain4j.service.tool.ToolExecutionResult", "builder");
    Methods.find(builder, "resultText", refusal);
    return builtAsError(builder);
  }

  /** Its loop passes the message on only if the cause is unchecked. */
  static RuntimeException springAi(Object callback, String refusal) {
    return (RuntimeException)
        new Foreign(callback)
            .construct(
                "org.springframework.ai.tool.execution.ToolExecutionException",
                Members.get(callback, "toolDefinition", Object.class),
                new SecurityException(refusal));
  }

  /** No protocol error, after which Spring AI would end its loop and ADK would try again. */
  static Object mcp(Object request, String refusal) {
    Foreign sdk = new Foreign(request);
    Object builder = sdk.from("io.modelcontextprotocol.spec.McpSchema$CallToolResult", "builder");
    Methods.find(builder, "addTextContent", refusal);
    return sdk.from("reactor.core.publisher.Mono", "just", builtAsError(builder));
  }

  static Object koog(Object environment, Object request, String refusal) {
    Foreign koog = new Foreign(environment);
    return koog.construct(
        KOOG + "ReceivedToolResult",
        Members.find(request, "id"),
        Members.get(request, "tool", String.class),
        koog.construct("ai.koog.serialization.JSONObject", Map.of()),
        /* toolDescription */ null,
        refusal,
        koog.construct(KOOG + "ToolResultKind$Failure"));
  }

  static Object adk(Object context, String refusal) {
    return new Foreign(context)
        .from("io.reactivex.rxjava3.core.Maybe", "just", Map.of("error", refusal));
  }

  private static Object builtAsError(Object builder) {
    Methods.find(builder, "isError", true);
    return Methods.get(builder, "build", Object.class);
  }
}
