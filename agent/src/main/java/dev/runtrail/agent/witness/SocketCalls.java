package dev.runtrail.agent.witness;

import static java.util.Objects.requireNonNull;

import dev.runtrail.capture.Members;
import java.io.FileDescriptor;
import java.lang.invoke.MethodHandles;
import java.lang.module.ModuleDescriptor;
import java.lang.reflect.Method;
import java.net.URI;
import java.util.Map;
import java.util.Set;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.Opcodes;

/**
 * The JDK's native {@code socket} and {@code connect}, without the classes that declare them, whose
 * initialisers fix the network settings and the security properties. JNI binds by name, so an empty
 * namesake in a loader of our own reaches the same functions.
 */
final class SocketCalls extends ClassLoader {
  private static final String PACKAGE = "sun.nio.ch";
  private static final int NATIVE = Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC | Opcodes.ACC_NATIVE;

  final Method socket;
  final Method connect;

  /** The file system must have been used, which loads the native library. */
  SocketCalls() throws ReflectiveOperationException {
    super(null);
    shareBootLibraries();
    defineModuleWithNativeAccess();
    namesake("IOUtil", Map.of("initIDs", "()V")).getMethod("initIDs").invoke(null);
    Class<?> sockets =
        namesake(
            "UnixDomainSockets",
            Map.of("socket0", "()I", "connect0", "(Ljava/io/FileDescriptor;[B)I"));
    socket = sockets.getMethod("socket0");
    connect = sockets.getMethod("connect0", FileDescriptor.class, byte[].class);
  }

  /** A library can be loaded by only one loader, but found by several. */
  @SuppressWarnings("unchecked")
  private void shareBootLibraries() throws ReflectiveOperationException {
    Object boot =
        requireNonNull(
            Class.forName("jdk.internal.loader.BootLoader")
                .getMethod("getNativeLibraries")
                .invoke(null));
    // Reflection hides a loader's fields.
    Object ours =
        MethodHandles.privateLookupIn(ClassLoader.class, MethodHandles.lookup())
            .findVarHandle(ClassLoader.class, "libraries", boot.getClass())
            .get((ClassLoader) this);
    Members.get(ours, "libraries", Map.class).putAll(Members.get(boot, "libraries", Map.class));
  }

  /** From Java 24, JNI warns unless it is enabled, and all unnamed modules share that switch. */
  private void defineModuleWithNativeAccess() throws ReflectiveOperationException {
    ModuleDescriptor descriptor =
        ModuleDescriptor.newOpenModule("dev.runtrail.sockets").packages(Set.of(PACKAGE)).build();
    Object module =
        Class.forName("jdk.internal.module.Modules")
            .getMethod("defineModule", ClassLoader.class, ModuleDescriptor.class, URI.class)
            .invoke(null, this, descriptor, null);
    Method enable = Module.class.getDeclaredMethod("implAddEnableNativeAccess");
    enable.setAccessible(true);
    enable.invoke(module);
  }

  private Class<?> namesake(String simpleName, Map<String, String> methods) {
    String name = PACKAGE + "." + simpleName;
    ClassWriter writer = new ClassWriter(0);
    writer.visit(
        Opcodes.V17, Opcodes.ACC_PUBLIC, name.replace('.', '/'), null, "java/lang/Object", null);
    for (Map.Entry<String, String> method : methods.entrySet()) {
      writer.visitMethod(NATIVE, method.getKey(), method.getValue(), null, null);
    }
    byte[] bytes = writer.toByteArray();
    return defineClass(name, bytes, 0, bytes.length);
  }
}
