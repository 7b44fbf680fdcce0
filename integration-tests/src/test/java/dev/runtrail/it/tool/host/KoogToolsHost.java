package dev.runtrail.it.tool.host;

import ai.koog.agents.core.environment.GenericAgentEnvironment;
import ai.koog.agents.core.tools.Tool;
import ai.koog.agents.core.tools.ToolDescriptor;
import ai.koog.agents.core.tools.ToolRegistry;
import ai.koog.agents.ext.tool.file.EditFileTool;
import ai.koog.agents.ext.tool.shell.BraveModeConfirmationHandler;
import ai.koog.agents.ext.tool.shell.ExecuteShellCommandTool;
import ai.koog.agents.ext.tool.shell.ExecuteShellCommandTool.Args;
import ai.koog.agents.ext.tool.shell.ExecuteShellCommandTool.Result;
import ai.koog.agents.ext.tool.shell.JvmShellCommandExecutor;
import ai.koog.agents.ext.tool.shell.PrintShellCommandConfirmationHandler;
import ai.koog.agents.ext.tool.shell.ShellCommandConfirmation;
import ai.koog.agents.ext.tool.shell.ShellCommandConfirmationHandler;
import ai.koog.prompt.message.Message;
import ai.koog.prompt.message.ResponseMetaInfo;
import ai.koog.rag.base.files.JVMFileSystemProvider;
import ai.koog.serialization.kotlinx.KotlinxSerializer;
import dev.runtrail.it.host.KoogAgent;
import io.github.oshai.kotlinlogging.KotlinLogging;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import kotlin.coroutines.Continuation;
import kotlin.coroutines.EmptyCoroutineContext;
import kotlinx.coroutines.BuildersKt;

/** Tools that are built on Koog's own, and calls that fail without Koog saying so. */
public final class KoogToolsHost {
  private static final class Renamed extends Tool<Args, Result> {
    private final ExecuteShellCommandTool shell;

    Renamed(String name, ExecuteShellCommandTool shell) {
      super(
          shell.getArgsType(),
          shell.getResultType(),
          new ToolDescriptor(name, name, List.of(), List.of(), null),
          Map.of());
      this.shell = shell;
    }

    @Override
    public Object execute(
        ExecuteShellCommandTool.Args command,
        Continuation<? super ExecuteShellCommandTool.Result> caller) {
      return shell.execute(command, caller);
    }
  }

  private KoogToolsHost() {}

  public static void main(String[] args) throws Exception {
    System.setIn(new ByteArrayInputStream("no\n".getBytes(StandardCharsets.UTF_8)));
    ToolRegistry tools =
        ToolRegistry.builder()
            .tool(renamed("bash", new BraveModeConfirmationHandler()))
            .tool(renamed("denied", (command, caller) -> new ShellCommandConfirmation.Denied("")))
            .tool(KoogToolsHost.class.getMethod("deploy"), new KoogToolsHost(), "deploy", "deploy")
            .tool(new EditFileTool<>(JVMFileSystemProvider.ReadWrite.INSTANCE))
            .build();
    Stage.show(() -> KoogAgent.run(args[0], Stage.API_KEY, tools, "bash; denied; deploy; garbled"));
    Path file = Files.writeString(Path.of("a.txt").toAbsolutePath(), "one\n");
    edit(tools, file, "absent");
    edit(tools, file, "one");
    System.exit(0);
  }

  private static Renamed renamed(String name, ShellCommandConfirmationHandler handler) {
    return new Renamed(name, new ExecuteShellCommandTool(new JvmShellCommandExecutor(), handler));
  }

  private static void edit(ToolRegistry tools, Path file, String original) throws Exception {
    GenericAgentEnvironment environment =
        new GenericAgentEnvironment(
            "agent", KotlinLogging.INSTANCE.logger("agent"), tools, new KotlinxSerializer());
    String arguments =
        "{\"path\":\"%s\",\"original\":\"%s\",\"replacement\":\"two\"}".formatted(file, original);
    Message.Tool.Call call =
        new Message.Tool.Call("1", "edit_file", arguments, ResponseMetaInfo.Companion.getEmpty());
    BuildersKt.runBlocking(
        EmptyCoroutineContext.INSTANCE, (scope, caller) -> environment.executeTool(call, caller));
  }

  public String deploy() throws InterruptedException {
    Object answer =
        BuildersKt.runBlocking(
            EmptyCoroutineContext.INSTANCE,
            (scope, caller) ->
                new PrintShellCommandConfirmationHandler()
                    .requestConfirmation(new Args("deploy", 60, null), caller));
    return answer.toString();
  }
}
