package dev.runtrail.agent.hook;

import java.util.List;
import java.util.Set;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import org.jspecify.annotations.Nullable;

/**
 * Puts {@link AdvisedMethod}'s code into one class. It works from that class's bytes alone: looking
 * up the types around it is slow and runs the host's class loaders.
 */
final class Weaver extends ClassVisitor {
  private static final int NO_CODE = Opcodes.ACC_ABSTRACT | Opcodes.ACC_NATIVE | Opcodes.ACC_BRIDGE;

  private record Row(int id, Hook hook) {}

  private final Row[] rows;
  private final Set<Integer> matched;
  private final int[] localsOfMethods;
  private final int frameType;
  private int methods;

  private Weaver(ClassReader reader, ClassWriter writer, Row[] rows, Set<Integer> matched) {
    super(Opcodes.ASM9, writer);
    this.rows = rows;
    this.matched = matched;
    this.localsOfMethods = ClassFiles.localsOfMethods(reader);
    this.frameType = ClassFiles.frameType(reader);
  }

  /** Weaves in the given hooks, and adds those that found their method to {@code matched}. */
  static byte[] weave(
      byte[] classFile, List<Hook> hooks, List<Integer> hookIds, Set<Integer> matched) {
    Row[] rows = new Row[hookIds.size()];
    for (int i = 0; i < rows.length; i++) {
      rows[i] = new Row(hookIds.get(i), hooks.get(hookIds.get(i)));
    }
    ClassReader reader = ClassFiles.reader(classFile);
    ClassWriter writer = new ClassWriter(reader, 0);
    reader.accept(new Weaver(reader, writer, rows, matched), ClassReader.EXPAND_FRAMES);
    return writer.toByteArray();
  }

  @Override
  public @Nullable MethodVisitor visitMethod(
      int access,
      String name,
      String descriptor,
      @Nullable String signature,
      String @Nullable [] exceptions) {
    MethodVisitor code = super.visitMethod(access, name, descriptor, signature, exceptions);
    int locals = localsOfMethods[methods++];
    if ((access & NO_CODE) != 0) {
      return code;
    }
    code = advise(code, access, name, descriptor, locals);
    for (Row row : rows) {
      String callee = row.hook.callee();
      if (callee != null && row.hook.matches(name, descriptor)) {
        code = new AdvisedCallSites(code, row.id, callee, matched);
      }
    }
    return code;
  }

  private @Nullable MethodVisitor advise(
      @Nullable MethodVisitor code, int access, String name, String descriptor, int locals) {
    for (Row row : rows) {
      if (row.hook.callee() == null && row.hook.matches(name, descriptor)) {
        matched.add(row.id);
        return new AdvisedMethod(code, row.id, access, descriptor, locals, frameType);
      }
    }
    return code;
  }
}
