package dev.runtrail.agent.hook;

import static net.bytebuddy.jar.asm.Opcodes.AASTORE;
import static net.bytebuddy.jar.asm.Opcodes.ACONST_NULL;
import static net.bytebuddy.jar.asm.Opcodes.ANEWARRAY;
import static net.bytebuddy.jar.asm.Opcodes.ASM9;
import static net.bytebuddy.jar.asm.Opcodes.DUP;
import static net.bytebuddy.jar.asm.Opcodes.DUP_X1;
import static net.bytebuddy.jar.asm.Opcodes.ICONST_0;
import static net.bytebuddy.jar.asm.Opcodes.ICONST_1;
import static net.bytebuddy.jar.asm.Opcodes.INVOKESTATIC;
import static net.bytebuddy.jar.asm.Opcodes.POP;
import static net.bytebuddy.jar.asm.Opcodes.SIPUSH;
import static net.bytebuddy.jar.asm.Opcodes.SWAP;

import java.util.Set;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Type;
import org.jspecify.annotations.Nullable;

/**
 * The advice of {@link Hook#after}. It needs no local and no branch, so the frames stay valid.
 *
 * <pre>{@code
 * Object result = callee(...);
 * RuntrailBridge.enter(hookId, null, new Object[] {result});
 * }</pre>
 */
final class AdvisedCallSites extends MethodVisitor {
  private static final int EXTRA_STACK = 4;

  private final int hookId;
  private final String callee;
  private final Set<Integer> matched;

  AdvisedCallSites(@Nullable MethodVisitor code, int hookId, String callee, Set<Integer> matched) {
    super(ASM9, code);
    this.hookId = hookId;
    this.callee = callee;
    this.matched = matched;
  }

  @Override
  public void visitMethodInsn(
      int opcode, String owner, String name, String descriptor, boolean isInterface) {
    super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
    if (descriptor.endsWith(";") && callee.equals(owner.replace('/', '.') + "." + name)) {
      matched.add(hookId);
      packResult();
      super.visitIntInsn(SIPUSH, hookId);
      instructions(SWAP, ACONST_NULL, SWAP);
      super.visitMethodInsn(
          INVOKESTATIC,
          Type.getInternalName(RuntrailBridge.class),
          "enter",
          "(ILjava/lang/Object;[Ljava/lang/Object;)Ljava/lang/Object;",
          false);
      instructions(POP);
    }
  }

  @Override
  public void visitMaxs(int maxStack, int maxLocals) {
    super.visitMaxs(maxStack + EXTRA_STACK, maxLocals);
  }

  /** Leaves the result on the stack, under an array that holds it. */
  private void packResult() {
    instructions(DUP, ICONST_1);
    super.visitTypeInsn(ANEWARRAY, "java/lang/Object");
    instructions(DUP_X1, SWAP, ICONST_0, SWAP, AASTORE);
  }

  private void instructions(int... opcodes) {
    for (int opcode : opcodes) {
      super.visitInsn(opcode);
    }
  }
}
