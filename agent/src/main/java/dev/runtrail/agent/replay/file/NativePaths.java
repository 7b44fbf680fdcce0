package dev.runtrail.agent.replay.file;

import static java.util.Objects.requireNonNull;

import dev.runtrail.agent.replay.detour.Invocation;
import dev.runtrail.capture.file.UnixInternals;
import java.io.IOException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;

/** The C strings among one call's arguments. Closing frees those that were put in. */
final class NativePaths implements AutoCloseable {
  private static final Object UNSAFE;
  private static final Method GET_BYTE;
  private static final Method TO_BUFFER;
  private static final Method ADDRESS;
  private static final Method RELEASE;

  static {
    try {
      Class<?> unsafe = Class.forName("jdk.internal.misc.Unsafe");
      UNSAFE = unsafe.getMethod("getUnsafe").invoke(null);
      GET_BYTE = unsafe.getMethod("getByte", long.class);
      TO_BUFFER = UnixInternals.method("NativeBuffers", "asNativeBuffer", byte[].class);
      ADDRESS = UnixInternals.method("NativeBuffer", "address");
      RELEASE = UnixInternals.method("NativeBuffer", "release");
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("this JDK's native buffers are out of reach: " + e, e);
    }
  }

  private final Invocation call;
  private final List<Object> buffers = new ArrayList<>();

  NativePaths(Invocation call) {
    this.call = call;
  }

  String get(int index) throws ReflectiveOperationException {
    StringBuilder text = new StringBuilder();
    long address = call.argument(index, Long.class);
    for (byte next; (next = (Byte) GET_BYTE.invoke(UNSAFE, address++)) != 0; ) {
      text.append((char) Byte.toUnsignedInt(next));
    }
    return text.toString();
  }

  void set(int index, String path) throws IOException, ReflectiveOperationException {
    Object buffer = requireNonNull(UnixInternals.call(TO_BUFFER, (Object) Disk.bytes(path)));
    buffers.add(buffer);
    call.with(index, ADDRESS.invoke(buffer));
  }

  @Override
  public void close() throws ReflectiveOperationException {
    for (Object buffer : buffers) {
      RELEASE.invoke(buffer);
    }
  }
}
