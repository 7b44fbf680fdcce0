package dev.runtrail.agent.hook;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import net.bytebuddy.ClassFileVersion;
import net.bytebuddy.asm.Advice;
import net.bytebuddy.description.method.MethodDescription;
import net.bytebuddy.description.type.TypeDescription;
import net.bytebuddy.dynamic.scaffold.TypeInitializer;
import net.bytebuddy.implementation.Implementation;
import net.bytebuddy.implementation.bytecode.constant.IntegerConstant;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;
import net.bytebuddy.pool.TypePool;
import net.bytebuddy.utility.OpenedClassReader;
import org.jspecify.annotations.Nullable;

/**
 * Copies {@link HookAdvice} into methods. It works from one class's bytes alone: looking up the
 * types around it, as {@code AgentBuilder} does, is slow and runs the host's class loaders.
 */
public final class Weaver {
  private static final int NO_CODE = Opcodes.ACC_ABSTRACT | Opcodes.ACC_NATIVE | Opcodes.ACC_BRIDGE;

  /** In the order of {@link Type#getSort}. */
  private static final Class<?>[] PRIMITIVES = {
    void.class,
    boolean.class,
    char.class,
    byte.class,
    short.class,
    int.class,
    float.class,
    long.class,
    double.class
  };

  private final Advice advice =
      Advice.withCustomMapping()
          .bind(
              HookAdvice.HookId.class,
              (Advice.OffsetMapping)
                  (type, method, assigner, arguments, sort) ->
                      new Advice.OffsetMapping.Target.ForStackManipulation(
                          IntegerConstant.forValue(((Hooked) method).hookId)))
          .to(HookAdvice.class);

  private Weaver() {}

  /** Setting up Byte Buddy is half of our start-up, so it runs beside the other half. */
  public static Future<Weaver> prepare(ThreadGroup group) {
    FutureTask<Weaver> weaver = new FutureTask<>(Weaver::new);
    Thread thread = new Thread(group, weaver, "runtrail start-up");
    thread.setDaemon(true);
    thread.start();
    return weaver;
  }

  /** Weaves in the given hooks, and adds those that found their method to {@code matched}. */
  byte[] weave(byte[] classFile, List<Hook> hooks, List<Integer> hookIds, Set<Integer> matched) {
    ClassReader reader = OpenedClassReader.of(classFile, /* experimental= */ true);
    ClassWriter writer = new ClassWriter(reader, 0);
    TypeDescription type = named(Type.getObjectType(reader.getClassName()));
    Implementation.Context context = context(type, ClassFileVersion.ofClassFile(classFile));
    reader.accept(
        new ClassVisitor(OpenedClassReader.ASM_API, writer) {
          @Override
          public MethodVisitor visitMethod(
              int access,
              String name,
              String descriptor,
              @Nullable String signature,
              String @Nullable [] exceptions) {
            MethodVisitor code = super.visitMethod(access, name, descriptor, signature, exceptions);
            for (int id : hookIds) {
              if ((access & NO_CODE) == 0 && hooks.get(id).matches(name + descriptor)) {
                matched.add(id);
                Hooked method = new Hooked(id, type, access, name, descriptor);
                return advice.wrap(type, method, code, context, TypePool.Empty.INSTANCE, 0, 0);
              }
            }
            return code;
          }
        },
        0);
    return writer.toByteArray();
  }

  private static Implementation.Context context(TypeDescription type, ClassFileVersion version) {
    return Implementation.Context.Disabled.Factory.INSTANCE.make(
        type,
        null,
        TypeInitializer.None.INSTANCE,
        version,
        version,
        Implementation.Context.FrameGeneration.GENERATE);
  }

  private static TypeDescription named(Type type) {
    return switch (type.getSort()) {
      case Type.ARRAY ->
          TypeDescription.ArrayProjection.of(named(type.getElementType()), type.getDimensions());
      case Type.OBJECT ->
          new TypeDescription.Latent(
              type.getClassName(),
              Opcodes.ACC_PUBLIC,
              TypeDescription.ForLoadedType.of(Object.class).asGenericType());
      default -> TypeDescription.ForLoadedType.of(PRIMITIVES[type.getSort()]);
    };
  }

  private static final class Hooked extends MethodDescription.Latent {
    final int hookId;

    Hooked(int hookId, TypeDescription type, int access, String name, String descriptor) {
      super(
          type,
          new MethodDescription.Token(
              name,
              access,
              named(Type.getReturnType(descriptor)).asGenericType(),
              parameters(descriptor)));
      this.hookId = hookId;
    }

    private static List<TypeDescription.Generic> parameters(String descriptor) {
      List<TypeDescription.Generic> parameters = new ArrayList<>();
      for (Type parameter : Type.getArgumentTypes(descriptor)) {
        parameters.add(named(parameter).asGenericType());
      }
      return parameters;
    }
  }
}
