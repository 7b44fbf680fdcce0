package dev.runtrail.agent.file;

import dev.runtrail.agent.hook.Call;
import dev.runtrail.agent.hook.Hook;
import dev.runtrail.agent.hook.Surface;
import dev.runtrail.capture.Members;
import dev.runtrail.capture.file.Descriptors;
import dev.runtrail.capture.file.Mappings;
import dev.runtrail.capture.file.OpenWrites;
import dev.runtrail.capture.file.Posix;
import java.io.FileDescriptor;

/** What becomes of a descriptor, whichever API opened it: locks, mappings and its close. */
public final class DescriptorHooks {
  private static final int PROTECTION = 3;
  private static final int SHARED_AND_WRITABLE = 1;

  private final OpenWrites writes;
  private final Mappings mappings;
  private final Descriptors descriptors;

  private DescriptorHooks(OpenWrites writes, Mappings mappings, Descriptors descriptors) {
    this.writes = writes;
    this.mappings = mappings;
    this.descriptors = descriptors;
  }

  public static Surface surface(OpenWrites writes, Mappings mappings, Descriptors descriptors) {
    DescriptorHooks hooks = new DescriptorHooks(writes, mappings, descriptors);
    return Surface.inEveryJvm(
        "descriptors",
        Hook.on("java.io.FileDescriptor", "close()", hooks::close),
        Hook.on("java.io.FileCleanable", "performCleanup()", hooks::collected),
        Hook.on("sun.nio.ch.FileKey", "create(Ljava/io/FileDescriptor;)", hooks::firstLock),
        Hook.on(
            "sun.nio.ch.FileChannelImpl",
            "mapInternal(Ljava/nio/channels/FileChannel$MapMode;JJIZ)",
            hooks::map),
        Hook.on("sun.nio.ch.FileChannelImpl$Unmapper", "unmap()", hooks::unmap));
  }

  private void close(Call call) {
    writes.closing(Posix.number((FileDescriptor) call.self()));
  }

  private void collected(Call call) {
    writes.closing(Members.get(call.self(), "fd", Integer.class));
  }

  /** Each kind of channel makes a file key once, before its first lock. */
  private void firstLock(Call call) {
    descriptors.aboutToLock(Posix.number(call.argument(0, FileDescriptor.class)));
  }

  private void map(Call call) {
    if (call.argument(PROTECTION, Integer.class) == SHARED_AND_WRITABLE) {
      int descriptor = Posix.number(Members.get(call.self(), "fd", FileDescriptor.class));
      call.onReturn(
          () -> {
            Object mapping = call.nullableResult(Object.class);
            if (mapping != null) {
              writes.mapped(descriptor, mapping);
            }
          });
    }
  }

  private void unmap(Call call) {
    mappings.unmapping(call.self());
  }
}
