package dev.runtrail.agent.tool;

import static java.util.Objects.requireNonNull;

import dev.runtrail.capture.Members;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads the tools, events and results of Google's Agent Development Kit. */
final class AdkObjects {
  static final String PACKAGE = "com.google.adk.";

  private AdkObjects() {}

  /** ADK turns a tool's exception into a result of one of these two shapes. */
  static boolean isError(@Nullable Map<?, ?> result) {
    return result != null && (isSet(result.get("error")) || "error".equals(result.get("status")));
  }

  /** A result may always have the member, and leave it empty when all is well. */
  private static boolean isSet(@Nullable Object value) {
    return !(value == null
        || Boolean.FALSE.equals(value)
        || (value instanceof String text && text.isBlank())
        || (value instanceof Number code && code.doubleValue() == 0)
        || (value instanceof Collection<?> list && list.isEmpty())
        || (value instanceof Map<?, ?> map && map.isEmpty()));
  }

  static boolean asksBeforeItRuns(Object tool) {
    Class<?> type = superclass(tool, "tools.FunctionTool");
    return type != null && Boolean.TRUE.equals(Members.find(type, tool, "requireConfirmation"));
  }

  /** A subclass may have a field of the same name. */
  static String nameOf(Object tool) {
    return String.valueOf(
        Members.find(requireNonNull(superclass(tool, "tools.BaseTool")), tool, "name"));
  }

  private static @Nullable Class<?> superclass(Object tool, String name) {
    Class<?> type = tool.getClass();
    while (type != null && !type.getName().equals(PACKAGE + name)) {
      type = type.getSuperclass();
    }
    return type;
  }

  static @Nullable Object present(Object holder, String field) {
    Object value = Members.find(holder, field);
    return value instanceof Optional<?> optional ? optional.orElse(null) : value;
  }
}
