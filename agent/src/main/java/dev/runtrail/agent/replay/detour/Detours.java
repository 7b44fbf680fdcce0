package dev.runtrail.agent.replay.detour;

import dev.runtrail.agent.hook.ClassFiles;
import dev.runtrail.agent.hook.Modules;
import dev.runtrail.capture.Stderr;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.lang.reflect.Method;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;
import org.jspecify.annotations.Nullable;

/** Weaves every detour at once, so that none can turn out to be missing while the host runs. */
public final class Detours implements ClassFileTransformer {
  private final Switchboard switchboard = new Switchboard();

  /** For each calling class, the key of each callee. */
  private final Map<Class<?>, Map<String, String>> keys = new HashMap<>();

  private final Map<String, Detour> detoursByKey = new HashMap<>();
  private final Set<String> wovenKeys = ConcurrentHashMap.newKeySet();

  private Detours() {}

  public static void install(Instrumentation instrumentation, List<Detour> table)
      throws ReflectiveOperationException {
    Detours detours = new Detours();
    for (Detour detour : table) {
      detours.plan(detour, instrumentation);
    }
    detours.switchboard.publish();
    instrumentation.addTransformer(detours, true);
    try {
      instrumentation.retransformClasses(detours.keys.keySet().toArray(new Class<?>[0]));
    } catch (UnmodifiableClassException e) {
      throw new IllegalStateException(e);
    }
    List<Detour> missing = new ArrayList<>(table);
    for (String key : detours.wovenKeys) {
      missing.remove(detours.detoursByKey.get(key));
    }
    for (Detour detour : missing) {
      if (detour.required()) {
        throw unsupported("it makes no call of " + detour.owner() + "." + detour.names().get(0));
      }
    }
  }

  public static IllegalArgumentException unsupported(String why) {
    return new IllegalArgumentException("cannot keep a replay in on this JDK: " + why);
  }

  private void plan(Detour detour, Instrumentation instrumentation) throws ClassNotFoundException {
    Class<?> owner;
    try {
      owner = Class.forName(detour.owner(), false, null);
    } catch (ClassNotFoundException e) {
      return;
    }
    if (!owner.getModule().isOpen(owner.getPackageName(), Detours.class.getModule())) {
      Modules.openToAgent(instrumentation, owner.getModule());
    }
    Set<Class<?>> callers = new HashSet<>();
    for (String caller : detour.callers()) {
      callers.addAll(List.of(Class.forName(caller, false, null).getNestMembers()));
    }
    for (Method method : owner.getDeclaredMethods()) {
      if (detour.names().contains(method.getName())) {
        String key = switchboard.connect(method, detour);
        String callee =
            DetouredCalls.callee(
                Type.getInternalName(owner), method.getName(), Type.getMethodDescriptor(method));
        detoursByKey.put(key, detour);
        for (Class<?> caller : callers) {
          keys.computeIfAbsent(caller, unused -> new HashMap<>()).put(callee, key);
        }
      }
    }
  }

  /** Also runs whenever another agent, or our own installer, weaves one of the classes. */
  @Override
  public byte @Nullable [] transform(
      @Nullable ClassLoader loader,
      @Nullable String name,
      @Nullable Class<?> redefined,
      @Nullable ProtectionDomain domain,
      byte[] classFile) {
    Map<String, String> callees = keys.get(redefined);
    try {
      return callees == null ? null : weave(classFile, callees);
    } catch (Throwable failure) {
      // The JVM would swallow it, and go on with the class as it was shipped.
      Stderr.halt("cannot keep a replay in: " + name + ": " + failure);
      return null;
    }
  }

  private byte[] weave(byte[] classFile, Map<String, String> callees) {
    ClassReader reader = ClassFiles.reader(classFile);
    ClassWriter writer = new ClassWriter(reader, 0);
    reader.accept(
        new ClassVisitor(Opcodes.ASM9, writer) {
          @Override
          public MethodVisitor visitMethod(
              int access,
              String name,
              String descriptor,
              @Nullable String signature,
              String @Nullable [] exceptions) {
            return new DetouredCalls(
                super.visitMethod(access, name, descriptor, signature, exceptions),
                callee -> woven(callees.get(callee)));
          }
        },
        0);
    return writer.toByteArray();
  }

  private @Nullable String woven(@Nullable String key) {
    if (key != null) {
      wovenKeys.add(key);
    }
    return key;
  }
}
