package dev.runtrail.agent.hook;

import static net.bytebuddy.jar.asm.Opcodes.AALOAD;
import static net.bytebuddy.jar.asm.Opcodes.AASTORE;
import static net.bytebuddy.jar.asm.Opcodes.ACC_STATIC;
import static net.bytebuddy.jar.asm.Opcodes.ACONST_NULL;
import static net.bytebuddy.jar.asm.Opcodes.ALOAD;
import static net.bytebuddy.jar.asm.Opcodes.ANEWARRAY;
import static net.bytebuddy.jar.asm.Opcodes.ARETURN;
import static net.bytebuddy.jar.asm.Opcodes.ASM9;
import static net.bytebuddy.jar.asm.Opcodes.ASTORE;
import static net.bytebuddy.jar.asm.Opcodes.ATHROW;
import static net.bytebuddy.jar.asm.Opcodes.CHECKCAST;
import static net.bytebuddy.jar.asm.Opcodes.DOUBLE;
import static net.bytebuddy.jar.asm.Opcodes.DUP;
import static net.bytebuddy.jar.asm.Opcodes.DUP2;
import static net.bytebuddy.jar.asm.Opcodes.F_NEW;
import static net.bytebuddy.jar.asm.Opcodes.ICONST_0;
import static net.bytebuddy.jar.asm.Opcodes.IFNE;
import static net.bytebuddy.jar.asm.Opcodes.ILOAD;
import static net.bytebuddy.jar.asm.Opcodes.INSTANCEOF;
import static net.bytebuddy.jar.asm.Opcodes.INVOKESTATIC;
import static net.bytebuddy.jar.asm.Opcodes.IRETURN;
import static net.bytebuddy.jar.asm.Opcodes.LONG;
import static net.bytebuddy.jar.asm.Opcodes.POP;
import static net.bytebuddy.jar.asm.Opcodes.RETURN;
import static net.bytebuddy.jar.asm.Opcodes.SIPUSH;
import static net.bytebuddy.jar.asm.Opcodes.TOP;

import net.bytebuddy.jar.asm.Label;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Type;
import org.jspecify.annotations.Nullable;

/**
 * The advice that every hooked method gets. Being inline, it adds no stack frame.
 *
 * <pre>{@code
 * Object entered = RuntrailBridge.enter(hookId, this, arguments); // may replace references
 * if (entered instanceof IOException) return false;               // boolean methods only
 * if (entered instanceof Object[] answer) return answer[0];       // references and void only
 * try {
 *   return RuntrailBridge.returned(theMethodsOwnCode(), entered); // may replace a reference
 * } catch (Throwable thrown) {
 *   throw RuntrailBridge.threw(thrown, entered);
 * }
 * }</pre>
 */
final class AdvisedMethod extends MethodVisitor {
  private static final String BRIDGE = Type.getInternalName(RuntrailBridge.class);
  private static final String OBJECT = "java/lang/Object";
  private static final String THROWABLE = "java/lang/Throwable";
  private static final String ANSWER = "[Ljava/lang/Object;";
  private static final int EXTRA_STACK = 5;

  private final int hookId;
  private final boolean isStatic;
  private final Type[] parameters;
  private final Type result;
  private final int entered;
  private final int frameType;
  private final Label body = new Label();
  private final Label skipped = new Label();

  AdvisedMethod(
      @Nullable MethodVisitor code,
      int hookId,
      int access,
      String descriptor,
      int firstFreeLocal,
      int frameType) {
    super(ASM9, code);
    this.hookId = hookId;
    this.isStatic = (access & ACC_STATIC) != 0;
    this.parameters = Type.getArgumentTypes(descriptor);
    this.result = Type.getReturnType(descriptor);
    this.entered = firstFreeLocal;
    this.frameType = frameType;
  }

  @Override
  public void visitCode() {
    mv.visitCode();
    packArguments();
    mv.visitVarInsn(ASTORE, entered);
    mv.visitIntInsn(SIPUSH, hookId);
    if (isStatic) {
      mv.visitInsn(ACONST_NULL);
    } else {
      mv.visitVarInsn(ALOAD, 0);
    }
    mv.visitVarInsn(ALOAD, entered);
    callBridge("enter", "(ILjava/lang/Object;[Ljava/lang/Object;)Ljava/lang/Object;");
    unpackArguments();
    mv.visitVarInsn(ASTORE, entered);
    if (canBeSkipped()) {
      mv.visitVarInsn(ALOAD, entered);
      mv.visitTypeInsn(
          INSTANCEOF, result.getSort() == Type.BOOLEAN ? "java/io/IOException" : ANSWER);
      mv.visitJumpInsn(IFNE, skipped);
    }
    mv.visitLabel(body);
  }

  /**
   * Each return gets its own call: Kotlin leaves operands under the result, so no jump would do.
   */
  @Override
  public void visitInsn(int opcode) {
    if (opcode >= IRETURN && opcode <= RETURN) {
      if (opcode == RETURN) {
        mv.visitInsn(ACONST_NULL);
      } else if (opcode != ARETURN) {
        mv.visitInsn(result.getSize() == 2 ? DUP2 : DUP);
        Boxes.box(mv, result);
      }
      mv.visitVarInsn(ALOAD, entered);
      callBridge("returned", "(Ljava/lang/Object;Ljava/lang/Object;)Ljava/lang/Object;");
      if (opcode == ARETURN) {
        mv.visitTypeInsn(CHECKCAST, result.getInternalName());
      } else {
        mv.visitInsn(POP);
      }
    }
    mv.visitInsn(opcode);
  }

  @Override
  public void visitFrame(
      int type, int localCount, Object[] locals, int stackCount, Object[] stack) {
    Object[] extended = new Object[entered + 1];
    int count = 0;
    for (int slot = 0; slot < entered; count++) {
      extended[count] = count < localCount ? locals[count] : TOP;
      slot += LONG.equals(extended[count]) || DOUBLE.equals(extended[count]) ? 2 : 1;
    }
    extended[count] = OBJECT;
    mv.visitFrame(frameType, count + 1, extended, stackCount, stack);
  }

  @Override
  public void visitMaxs(int maxStack, int maxLocals) {
    Object[] none = {};
    Label handler = new Label();
    mv.visitTryCatchBlock(body, handler, handler, null); // Last, so the method's own come first.
    mv.visitLabel(handler);
    visitFrame(F_NEW, 0, none, 1, new Object[] {THROWABLE});
    mv.visitVarInsn(ALOAD, entered);
    callBridge("threw", "(Ljava/lang/Throwable;Ljava/lang/Object;)Ljava/lang/Throwable;");
    mv.visitInsn(ATHROW);
    if (canBeSkipped()) {
      mv.visitLabel(skipped);
      visitFrame(F_NEW, 0, none, 0, none);
      returnInstead();
    }
    mv.visitMaxs(maxStack + EXTRA_STACK, entered + 1);
  }

  private boolean canBeSkipped() {
    return result.getSort() == Type.BOOLEAN
        || result.getSort() == Type.VOID
        || result.getSort() >= Type.ARRAY;
  }

  private void returnInstead() {
    if (result.getSort() == Type.BOOLEAN) {
      mv.visitInsn(ICONST_0);
    } else if (result.getSort() != Type.VOID) {
      mv.visitVarInsn(ALOAD, entered);
      mv.visitTypeInsn(CHECKCAST, ANSWER);
      mv.visitInsn(ICONST_0);
      mv.visitInsn(AALOAD);
      mv.visitTypeInsn(CHECKCAST, result.getInternalName());
    }
    mv.visitInsn(result.getOpcode(IRETURN));
  }

  private void packArguments() {
    mv.visitIntInsn(SIPUSH, parameters.length);
    mv.visitTypeInsn(ANEWARRAY, OBJECT);
    for (int i = 0, slot = isStatic ? 0 : 1;
        i < parameters.length;
        slot += parameters[i++].getSize()) {
      mv.visitInsn(DUP);
      mv.visitIntInsn(SIPUSH, i);
      mv.visitVarInsn(parameters[i].getOpcode(ILOAD), slot);
      Boxes.box(mv, parameters[i]);
      mv.visitInsn(AASTORE);
    }
  }

  private void unpackArguments() {
    for (int i = 0, slot = isStatic ? 0 : 1;
        i < parameters.length;
        slot += parameters[i++].getSize()) {
      if (parameters[i].getSort() >= Type.ARRAY) {
        mv.visitVarInsn(ALOAD, entered);
        mv.visitIntInsn(SIPUSH, i);
        mv.visitInsn(AALOAD);
        mv.visitTypeInsn(CHECKCAST, parameters[i].getInternalName());
        mv.visitVarInsn(ASTORE, slot);
      }
    }
  }

  private void callBridge(String method, String descriptor) {
    mv.visitMethodInsn(INVOKESTATIC, BRIDGE, method, descriptor, false);
  }
}
