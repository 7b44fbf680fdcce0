package dev.runtrail.agent.replay.file;

import static dev.runtrail.agent.replay.file.SystemCalls.onPath;
import static dev.runtrail.capture.file.UnixInternals.constant;

import dev.runtrail.agent.replay.detour.Detour;
import dev.runtrail.agent.replay.detour.Invocation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** NIO's system calls that take a path. */
final class NioDetours {
  private static final int WRITING =
      constant("O_WRONLY") | constant("O_RDWR") | constant("O_CREAT") | constant("O_TRUNC");
  private static final int NOT_FOLLOWING = constant("O_NOFOLLOW") | constant("O_EXCL");
  private static final int AT_LINK = constant("AT_SYMLINK_NOFOLLOW");

  /** Which argument is a path, and whether the one before it is the folder that it starts from. */
  private record Operand(int index, boolean hasFolder, Use use, boolean follow) {}

  private final View view;

  NioDetours(View view) {
    this.view = view;
  }

  List<Detour> table() {
    Detour.Handler read = taking(path(0, Use.READ, true));
    Detour.Handler change = taking(path(0, Use.CHANGE, true));
    Detour.Handler changeName = taking(path(0, Use.CHANGE, false));
    Detour.Handler remove = taking(path(0, Use.REMOVE, false));
    return List.of(
        onPath("open0", call -> open(call, 0)),
        onPath("openat0", call -> open(call, 1)),
        onPath("stat0", read),
        onPath("stat1", read),
        onPath("access0", read),
        onPath("exists0", read),
        onPath("statvfs0", read),
        onPath("opendir0", read),
        onPath("lstat0", taking(path(0, Use.READ, false))),
        onPath("fstatat0", call -> run(call, at(1, Use.READ, follows(call, 2)))),
        onPath("chmod0", change),
        onPath("chown0", change),
        onPath("utimes0", change),
        onPath("fchmodat0", call -> run(call, at(1, Use.CHANGE, follows(call, 3)))),
        onPath("utimensat0", call -> run(call, at(1, Use.CHANGE, follows(call, 4)))),
        onPath("lchown0", changeName),
        onPath("lutimes0", changeName),
        onPath("mkdir0", changeName),
        onPath("mknod0", this::special),
        onPath("link0", taking(path(0, Use.CHANGE, false), path(1, Use.CHANGE, false))),
        onPath("unlink0", remove),
        onPath("rmdir0", remove),
        onPath("unlinkat0", taking(at(1, Use.REMOVE, false))),
        onPath("rename0", taking(path(0, Use.MOVE, false), path(1, Use.REMOVE, false))),
        onPath("renameat0", taking(at(1, Use.MOVE, false), at(3, Use.REMOVE, false))),
        onPath("symlink0", this::link),
        onPath("readlink0", this::readLink),
        onPath("realpath0", this::realPath),
        // It is the copy of a folder that will change.
        Detour.of(
            "sun.nio.fs.LinuxWatchService",
            "inotifyAddWatch",
            Disk.direct(taking(path(1, Use.CHANGE, true)))));
  }

  private static Operand path(int index, Use use, boolean follow) {
    return new Operand(index, false, use, follow);
  }

  private static Operand at(int index, Use use, boolean follow) {
    return new Operand(index, true, use, follow);
  }

  private static boolean follows(Invocation call, int flags) {
    return (call.argument(flags, Integer.class) & AT_LINK) == 0;
  }

  private Detour.Handler taking(Operand... operands) {
    return call -> run(call, operands);
  }

  /** The kernel ignores the folder, since each path has become absolute. */
  private @Nullable Object run(Invocation call, Operand... operands) throws Throwable {
    try (NativePaths paths = new NativePaths(call)) {
      for (Operand operand : operands) {
        String given = paths.get(operand.index);
        int folder = operand.hasFolder ? call.argument(operand.index - 1, Integer.class) : -1;
        if (folder >= 0 && !given.startsWith("/")) {
          given = Disk.pathOf(folder) + (given.isEmpty() ? "" : "/" + given);
        }
        paths.set(operand.index, view.actual(given, operand.use, operand.follow));
      }
      return call.proceed();
    }
  }

  private @Nullable Object open(Invocation call, int index) throws Throwable {
    int flags = call.argument(index + 1, Integer.class);
    Use use = (flags & WRITING) == 0 ? Use.READ : Use.WRITE;
    return run(call, new Operand(index, index > 0, use, (flags & NOT_FOLLOWING) == 0));
  }

  /** A copy of a device would still lead to the device, so it becomes an empty file. */
  private @Nullable Object special(Invocation call) throws Throwable {
    int permissions = call.argument(1, Integer.class) & ~constant("S_IFMT");
    return run(call.with(1, permissions), path(0, Use.CHANGE, false));
  }

  private @Nullable Object link(Invocation call) throws Throwable {
    try (NativePaths paths = new NativePaths(call)) {
      String text = paths.get(0);
      String link = view.actual(paths.get(1), Use.CHANGE, false);
      paths.set(0, text.isEmpty() ? text : view.links.contained(link, text));
      paths.set(1, link);
      call.proceed();
      view.links.remember(link, text);
      return null;
    }
  }

  private Object readLink(Invocation call) throws Throwable {
    try (NativePaths paths = new NativePaths(call)) {
      String link = view.actual(paths.get(0), Use.READ, false);
      paths.set(0, link);
      return Disk.bytes(view.links.text(link, Disk.text(call.proceed(byte[].class))));
    }
  }

  private Object realPath(Invocation call) throws Throwable {
    try (NativePaths paths = new NativePaths(call)) {
      String given = paths.get(0);
      paths.set(0, view.actual(given, Use.READ, true));
      byte[] real = call.proceed(byte[].class);
      return view.isPinned(given) ? real : Disk.bytes(view.canonical(given));
    }
  }
}
