package dev.runtrail.agent.hook;

import static net.bytebuddy.implementation.bytecode.assign.Assigner.Typing.DYNAMIC;

import java.io.IOException;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import net.bytebuddy.asm.Advice;
import org.jspecify.annotations.Nullable;

/** The code that is copied into every hooked method. Being inline, it adds no stack frame. */
@SuppressWarnings("UnusedVariable") // Assigning to a parameter is how advice changes a value.
final class HookAdvice {
  /** The hook's position in the dispatcher's list. */
  @Retention(RetentionPolicy.RUNTIME)
  @interface HookId {}

  private HookAdvice() {}

  @Advice.OnMethodEnter(skipOn = IOException.class)
  static @Nullable Object enter(
      @HookId int hook,
      @Advice.This(optional = true) @Nullable Object self,
      @Advice.AllArguments(readOnly = false, typing = DYNAMIC) Object[] arguments)
      throws IOException {
    Object[] replaceable = arguments;
    Object entered = RuntrailBridge.enter(hook, self, replaceable);
    arguments = replaceable;
    return entered;
  }

  @Advice.OnMethodExit(onThrowable = Throwable.class, backupArguments = false)
  static void exit(
      @Advice.Enter @Nullable Object entered,
      @Advice.Return(readOnly = false, typing = DYNAMIC) @Nullable Object result,
      @Advice.Thrown @Nullable Throwable thrown)
      throws IOException {
    if (entered != null) {
      result = RuntrailBridge.exit(entered, result, thrown);
    }
  }
}
