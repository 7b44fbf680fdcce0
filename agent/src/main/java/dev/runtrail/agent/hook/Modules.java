package dev.runtrail.agent.hook;

import java.lang.instrument.Instrumentation;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** Lets handlers read the fields of a named module's classes. */
public final class Modules {
  private Modules() {}

  public static void openToAgent(Instrumentation instrumentation, Module module) {
    if (module.isNamed()) {
      Set<Module> agent = Set.of(Modules.class.getModule());
      Map<String, Set<Module>> opens = new HashMap<>();
      for (String name : module.getPackages()) {
        opens.put(name, agent);
      }
      instrumentation.redefineModule(module, Set.of(), Map.of(), opens, Set.of(), Map.of());
    }
  }
}
