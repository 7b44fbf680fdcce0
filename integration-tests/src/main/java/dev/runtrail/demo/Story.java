package dev.runtrail.demo;

import dev.runtrail.demo.ScriptedProvider.ToolCall;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A project with a bug, and how the model fixes it. Made-up secrets lie all along the way. */
public final class Story {
  public static final String API_KEY = "sk-made-up-key-for-the-scripted-provider";
  public static final String CUSTOMER = "Quillfeather";
  public static final String PASSWORD = "made-up-database-password";
  public static final String TOKEN = "made-up-build-token";

  public static final String TASK = CUSTOMER + " Ltd was overcharged. Make the tests pass.";
  public static final String ANSWER = "The discount was added instead of taken off. Fixed.";

  public static final String TEST_COMMAND = "sh test.sh --token=" + TOKEN;
  public static final String BUG = "echo $((price + price * percent / 100))\n";
  public static final String FIX = "saving=$((price * percent / 100))\necho $((price - saving))\n";

  public static final List<ToolCall> SCRIPT =
      List.of(
          new ToolCall("shell", Map.of("command", TEST_COMMAND)),
          new ToolCall("shell", Map.of("command", "grep -rl percent src | sort")),
          new ToolCall("read", Map.of("path", "src/discount.sh")),
          new ToolCall("read", Map.of("path", ".env")),
          new ToolCall(
              "edit", Map.of("path", "src/discount.sh", "original", BUG, "replacement", FIX)),
          new ToolCall("shell", Map.of("command", TEST_COMMAND)));

  private Story() {}

  public static void writeProject(Path workspace) throws IOException {
    Files.createDirectories(workspace.resolve("src"));
    Files.writeString(workspace.resolve("src/discount.sh"), "price=$1\npercent=$2\n" + BUG);
    Files.writeString(workspace.resolve("test.sh"), "[ \"$(sh src/discount.sh 200 10)\" = 180 ]\n");
    Files.writeString(workspace.resolve(".env"), "DATABASE_PASSWORD=" + PASSWORD + "\n");
  }
}
