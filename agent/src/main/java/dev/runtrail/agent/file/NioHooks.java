package dev.runtrail.agent.file;

import static dev.runtrail.log.Act.Kind.DELETE;
import static dev.runtrail.log.Act.Kind.READ;
import static dev.runtrail.log.Act.Kind.WRITE;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import dev.runtrail.agent.hook.Call;
import dev.runtrail.agent.hook.Hook;
import dev.runtrail.agent.hook.Surface;
import dev.runtrail.capture.Members;
import dev.runtrail.capture.file.Access;
import dev.runtrail.capture.file.DiskPaths;
import dev.runtrail.capture.file.Names;
import dev.runtrail.capture.file.Opens;
import dev.runtrail.capture.file.Posix;
import java.io.FileDescriptor;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** {@code Files}, channels and {@code SecureDirectoryStream}, below their public overloads. */
public final class NioHooks {
  private static final String PROVIDER = "sun.nio.fs.UnixFileSystemProvider";
  private static final String STREAM = "sun.nio.fs.UnixSecureDirectoryStream";

  private final Opens opens;
  private final Names names;

  private NioHooks(Opens opens, Names names) {
    this.opens = opens;
    this.names = names;
  }

  public static Surface surface(Opens opens, Names names) {
    NioHooks hooks = new NioHooks(opens, names);
    return Surface.inEveryJvm(
        "java.nio",
        Hook.on("sun.nio.fs.UnixChannelFactory", "open(ILsun/nio/fs/UnixPath;", hooks::open)
            .gates(READ, WRITE),
        Hook.on(PROVIDER, "implDelete(", hooks::delete).gates(DELETE),
        Hook.on(PROVIDER, "copy(", hooks::copy).gates(WRITE),
        Hook.on(PROVIDER, "move(", hooks::move).gates(WRITE),
        Hook.on(PROVIDER, "createSymbolicLink(", hooks::symbolicLink).gates(WRITE),
        Hook.on(PROVIDER, "createLink(", hooks::hardLink).gates(WRITE),
        Hook.on(STREAM, "implDelete(", hooks::deleteInStream).gates(DELETE),
        Hook.on(STREAM, "move(", hooks::moveInStream).gates(WRITE));
  }

  private void open(Call call) throws IOException {
    Path path = relativeTo(call.argument(0, Integer.class), call.argument(1, Path.class));
    Opens.Opening opening = opens.opening(path, access(call.argument(-2, Object.class)));
    call.onThrow(opening::failed);
    call.onReturn(() -> opening.opened(Posix.number(call.result(FileDescriptor.class))));
  }

  private static Set<Access> access(Object flags) {
    Set<Access> access = EnumSet.noneOf(Access.class);
    addIfSet(access, Access.READ, flags, "read");
    addIfSet(access, Access.WRITE, flags, "write");
    addIfSet(access, Access.DELETE_ON_CLOSE, flags, "deleteOnClose");
    addIfSet(access, Access.DIRECT, flags, "direct");
    if (access.contains(Access.WRITE)) {
      addIfSet(access, Access.CREATE_NEW, flags, "createNew");
      addIfSet(access, Access.NO_FOLLOW, flags, "noFollowLinks");
    }
    return access;
  }

  private static void addIfSet(Set<Access> access, Access kind, Object flags, String flag) {
    if (Members.get(flags, flag, Boolean.class)) {
      access.add(kind);
    }
  }

  private void delete(Call call) throws IOException {
    if (onDisk(call, 0)) {
      Attempts.follow(call, names.delete(path(call, 0)));
    }
  }

  private void copy(Call call) throws IOException {
    Object[] options = call.nullableArgument(2, Object[].class);
    if (onDisk(call, 0) && onDisk(call, 1) && options != null) {
      boolean followLinks = !Arrays.asList(options).contains(NOFOLLOW_LINKS);
      Attempts.follow(call, names.copy(path(call, 0), path(call, 1), followLinks));
    }
  }

  private void move(Call call) throws IOException {
    if (onDisk(call, 0) && onDisk(call, 1)) {
      Attempts.follow(call, names.move(path(call, 0), path(call, 1)));
    }
  }

  private void symbolicLink(Call call) throws IOException {
    if (onDisk(call, 0) && onDisk(call, 1)) {
      Attempts.follow(call, names.symbolicLink(path(call, 0), path(call, 1)));
    }
  }

  private void hardLink(Call call) throws IOException {
    if (onDisk(call, 0) && onDisk(call, 1)) {
      Attempts.follow(call, names.hardLink(path(call, 0), path(call, 1)));
    }
  }

  private void deleteInStream(Call call) throws IOException {
    Path path = inStream(call.self(), call, 0);
    if (path != null) {
      Attempts.follow(call, names.delete(path));
    }
  }

  private void moveInStream(Call call) throws IOException {
    Object otherStream = call.nullableArgument(1, Object.class);
    Path from = inStream(call.self(), call, 0);
    Path to =
        call.self().getClass().isInstance(otherStream)
            ? inStream(requireNonNull(otherStream), call, 2)
            : null;
    if (from != null && to != null) {
      Attempts.follow(call, names.move(from, to));
    }
  }

  /** Null where the JDK is about to reject the call. */
  private static @Nullable Path inStream(Object stream, Call call, int index) {
    boolean closed =
        Members.get(Members.get(stream, "ds", Object.class), "isClosed", Boolean.class);
    return closed || !onDisk(call, index)
        ? null
        : relativeTo(Members.get(stream, "dfd", Integer.class), path(call, index));
  }

  /** The folder may have moved since it was opened, so only the kernel knows where it is. */
  private static Path relativeTo(int folder, Path path) {
    try {
      return folder < 0
          ? path
          : Files.readSymbolicLink(requireNonNull(Posix.pathOf(folder))).resolve(path);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The JDK rejects anything else with an exception of its own. */
  private static boolean onDisk(Call call, int index) {
    return call.nullableArgument(index, Object.class) instanceof Path path
        && DiskPaths.isOnDisk(path);
  }

  private static Path path(Call call, int index) {
    return call.argument(index, Path.class);
  }
}
