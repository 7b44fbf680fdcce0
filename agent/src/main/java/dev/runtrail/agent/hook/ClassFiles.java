package dev.runtrail.agent.hook;

import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.Opcodes;

/** Opens class files, also those of a Java that is newer than the reader knows. */
public final class ClassFiles {
  private static final int MAJOR_VERSION = 7;

  private ClassFiles() {}

  /** The reader checks the version only as it is made, and later copies the true one. */
  public static ClassReader reader(byte[] classFile) {
    byte version = classFile[MAJOR_VERSION];
    classFile[MAJOR_VERSION] = (byte) Opcodes.V17;
    try {
      return new ClassReader(classFile);
    } finally {
      classFile[MAJOR_VERSION] = version;
    }
  }

  /** The cheapest way to write a whole frame: the writer then does not try to shorten it. */
  static int frameType(ClassReader reader) {
    return reader.readByte(MAJOR_VERSION) < Opcodes.V1_6 ? Opcodes.F_NEW : Opcodes.F_FULL;
  }

  /** How many locals each method has, in their order. A visitor learns that only after the code. */
  static int[] localsOfMethods(ClassReader reader) {
    int interfaces = reader.header + 6;
    int at = interfaces + 2 + 2 * reader.readUnsignedShort(interfaces);
    char[] buffer = new char[reader.getMaxStringLength()];
    int[] locals = {};
    // The fields and then the methods, which are laid out alike.
    for (int table = 0; table < 2; table++) {
      locals = new int[reader.readUnsignedShort(at)];
      at += 2;
      for (int member = 0; member < locals.length; member++) {
        int attributes = reader.readUnsignedShort(at + 6);
        at += 8;
        for (; attributes > 0; attributes--) {
          if (reader.readUTF8(at, buffer).equals("Code")) {
            locals[member] = reader.readUnsignedShort(at + 8);
          }
          at += 6 + reader.readInt(at + 2);
        }
      }
    }
    return locals;
  }
}
