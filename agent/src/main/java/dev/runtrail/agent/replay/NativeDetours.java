package dev.runtrail.agent.replay;

import dev.runtrail.agent.replay.detour.Detour;
import dev.runtrail.agent.replay.detour.Detours;
import dev.runtrail.agent.replay.detour.Invocation;
import dev.runtrail.capture.file.DiskPaths;
import dev.runtrail.capture.file.Places;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Native code would pass no detour, so only the JDK's own is loaded. */
final class NativeDetours {
  private static final String RAW = "jdk.internal.loader.RawNativeLibraries";

  /** Those of the JDK's libraries that reach other processes, devices or the network themselves. */
  private static final Set<String> UNCONTAINED =
      Set.of(
          "libattach.so",
          "libawt_xawt.so",
          "libj2gss.so",
          "libj2pcsc.so",
          "libj2pkcs11.so",
          "libsaproc.so",
          "libsctp.so");

  private NativeDetours() {}

  static List<Detour> table() {
    if (ModuleLayer.boot().findModule("jdk.incubator.foreign").isPresent()) {
      throw Detours.unsupported("jdk.incubator.foreign can call native code");
    }
    Path jdk = Places.resolve(DiskPaths.of(System.getProperty("java.home")));
    Detour load = Detour.of("jdk.internal.loader.NativeLibraries", "load", call -> load(call, jdk));
    if (Runtime.version().feature() == 17) {
      return List.of(load);
    }
    return List.of(
        load,
        Detour.of(RAW, "load0", call -> isAllowed(call, jdk) ? call.proceed() : false),
        Detour.of(
            "jdk.internal.foreign.abi.AbstractLinker", "downcallHandle0", NativeDetours::call));
  }

  private static @Nullable Object load(Invocation call, Path jdk) throws Throwable {
    boolean isBuiltIn = call.argument(2, Boolean.class);
    if (!isBuiltIn && !isAllowed(call, jdk)) {
      throw new UnsatisfiedLinkError(
          "a replay loads no native library: " + call.argument(1, String.class));
    }
    return call.proceed();
  }

  private static boolean isAllowed(Invocation call, Path jdk) {
    String name = call.argument(1, String.class);
    Path library = DiskPaths.of(name);
    return name.startsWith("/")
        && library.startsWith(jdk)
        && library.equals(library.normalize())
        && !UNCONTAINED.contains(String.valueOf(library.getFileName()));
  }

  private static Object call(Invocation unused) {
    throw new UnsatisfiedLinkError("a replay calls no native function");
  }
}
