package dev.runtrail.agent.hook;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClassFilesTest {
  @Test
  void aClassOfAFutureJavaIsReadAndKeepsItsVersion() {
    ClassWriter future = new ClassWriter(0);
    future.visit(120, 0, "Future", null, "java/lang/Object", null);
    ClassWriter copy = new ClassWriter(0);

    ClassFiles.reader(future.toByteArray()).accept(copy, 0);

    assertThat(copy.toByteArray()).isEqualTo(future.toByteArray());
  }

  @ParameterizedTest
  @ValueSource(classes = {Thread.class, File.class, List.class, Serializable.class, Test.class})
  void countsTheLocalsThatAVisitorIsToldOf(Class<?> type) throws IOException {
    byte[] bytes = type.getResourceAsStream(type.getSimpleName() + ".class").readAllBytes();
    List<Integer> told = new ArrayList<>();
    MethodVisitor counter =
        new MethodVisitor(Opcodes.ASM9) {
          @Override
          public void visitMaxs(int maxStack, int maxLocals) {
            told.set(told.size() - 1, maxLocals);
          }
        };
    ClassVisitor methods =
        new ClassVisitor(Opcodes.ASM9) {
          @Override
          public MethodVisitor visitMethod(
              int access, String name, String descriptor, String signature, String[] exceptions) {
            told.add(0);
            return counter;
          }
        };
    ClassFiles.reader(bytes).accept(methods, 0);

    assertThat(Arrays.stream(ClassFiles.localsOfMethods(ClassFiles.reader(bytes)))).isEqualTo(told);
  }
}
