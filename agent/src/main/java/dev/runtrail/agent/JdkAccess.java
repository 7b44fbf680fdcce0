package dev.runtrail.agent;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.Instrumentation;
import java.lang.invoke.MethodHandles;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Opens the JDK to the agent's own module, and to no other. */
final class JdkAccess {
  private static final List<String> MODULES = List.of("java.base", "java.net.http");

  private JdkAccess() {}

  static void open(Instrumentation instrumentation) {
    Set<Module> agent = Set.of(JdkAccess.class.getModule());
    for (Module module : ModuleLayer.boot().modules()) {
      if (MODULES.contains(module.getName())) {
        Map<String, Set<Module>> opens = new HashMap<>();
        for (String name : module.getPackages()) {
          opens.put(name, agent);
        }
        instrumentation.redefineModule(module, Set.of(), Map.of(), opens, Set.of(), Map.of());
      }
    }
  }

  /** Needs no boot class path, which would want a fixed jar name or a temporary file. */
  static void defineBridge() throws IOException, IllegalAccessException {
    ClassLoader loader = requireNonNull(JdkAccess.class.getClassLoader());
    try (InputStream bridge =
        requireNonNull(loader.getResourceAsStream("java/lang/RuntrailBridge.class"))) {
      MethodHandles.privateLookupIn(Object.class, MethodHandles.lookup())
          .defineClass(bridge.readAllBytes());
    }
  }
}
