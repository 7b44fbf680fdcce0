package dev.runtrail.agent.jvm;

import dev.runtrail.agent.hook.Call;
import dev.runtrail.agent.hook.Hook;
import dev.runtrail.agent.hook.Surface;
import dev.runtrail.capture.GapReason;
import dev.runtrail.capture.Recorder;
import dev.runtrail.capture.file.Descriptors;

/** Native code passes no hook, so the log says when the host has any. */
public final class NativeCodeHooks {
  private final Recorder recorder;
  private final Descriptors descriptors;
  private final String jdk = System.getProperty("java.home") + "/";

  private NativeCodeHooks(Recorder recorder, Descriptors descriptors) {
    this.recorder = recorder;
    this.descriptors = descriptors;
  }

  public static Surface surface(Recorder recorder, Descriptors descriptors) {
    NativeCodeHooks hooks = new NativeCodeHooks(recorder, descriptors);
    return Surface.inEveryJvm(
        "native-code",
        Hook.on(
            "jdk.internal.loader.NativeLibraries",
            "loadLibrary(Ljava/lang/Class;Ljava/lang/String;Z)",
            hooks::library),
        Hook.on(
                "jdk.internal.foreign.abi.AbstractLinker",
                "downcallHandle0(",
                hooks::foreignFunction)
            .optional());
  }

  private void library(Call call) {
    String path = call.argument(1, String.class);
    if (!call.argument(2, Boolean.class) && !path.startsWith(jdk) && !isHookedInNetty(path)) {
      call.onReturn(
          () -> {
            if (call.nullableResult(Object.class) != null) {
              found(path);
            }
          });
    }
  }

  /** What these do is seen from Java. The incubator's, which have no 42 in their names, are not. */
  private static boolean isHookedInNetty(String path) {
    return path.matches(".*netty_(transport_native_(epoll|kqueue|io_uring42)|quiche42)[^/]*");
  }

  private void foreignFunction(Call call) {
    found("a call through java.lang.foreign");
  }

  private void found(String what) {
    descriptors.nativeCodeLoaded();
    recorder.gap(GapReason.NATIVE_CODE, what);
  }
}
